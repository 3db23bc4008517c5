export { cyclicComponents } from "./cycles.ts";
export { type Gating, type InstanceOperation, linkDependencies, type Step } from "./gates.ts";
export { orderInstances } from "./ordering.ts";
