export { planToJson } from "./json/plan.ts";
export { stateToJson } from "./json/state.ts";
export type { Action, DeferredChange, OutputChange, Plan, Reason, ResourceChange } from "./plan.ts";
export type { SavedPlan } from "./saved/file.ts";
export { decodePlan, encodePlan, isPlanFile } from "./saved/file.ts";
export { schemaOf, storedValue } from "./stored-value.ts";
export type { ChangeCounts } from "./summary.ts";
export { countChanges, hasChanges, isEffective, isReplacement } from "./summary.ts";
