export type { Action, DeferredChange, OutputChange, Plan, Reason, ResourceChange } from "./plan.ts";
export type { ChangeCounts } from "./summary.ts";
export { countChanges, hasChanges, isEffective, isReplacement } from "./summary.ts";
