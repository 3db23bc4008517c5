export type {
  Cause,
  CausedChange,
  CauseGroup,
  CauseKind,
  CauseSummary,
  Explanation,
  ExplanationChain,
  ExplanationStep,
} from "./explanation.ts";
export { causeSummaryToJson, explanationToJson } from "./explanation.ts";
export type { GraphNode, GraphView } from "./graph-view.ts";
export { planToJson } from "./json/plan.ts";
export { stateToJson } from "./json/state.ts";
export type { Action, ActionInvocation, DeferredChange, OutputChange, Plan, Reason, ResourceChange } from "./plan.ts";
export type { SavedPlan } from "./saved/file.ts";
export { decodePlan, encodePlan, isPlanFile } from "./saved/file.ts";
export { checkNotStale, checkSameProviders } from "./saved/staleness.ts";
export { schemaOf, storedValue } from "./stored-value.ts";
export type { ChangeCounts } from "./summary.ts";
export { countChanges, hasChanges, isEffective, isReplacement } from "./summary.ts";
