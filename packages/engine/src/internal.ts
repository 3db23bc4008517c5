// For Terrace's own packages. Anything here may change in any release.

export { probeTree } from "./inspect/inspect-tree.ts";
export { masked } from "./inspect/masks.ts";
export { memoryHost } from "./inspect/memory-host.ts";
export { type Probe, type ProbedValue, probeOf } from "./inspect/probe.ts";
export { providersOf } from "./program/schemas.ts";
export type { Asserted } from "./trial/assertions.ts";
export type { StandIn } from "./trial/overrides.ts";
export { Trial, type TrialObserver, type Validations, validateUnderTest } from "./trial/trial.ts";
export { validateDraft } from "./validate/validate.ts";
