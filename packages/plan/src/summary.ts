import type { Action, Plan, ResourceChange } from "./plan.ts";

/** How many managed objects a plan touches. A replacement is one to add and one to remove. */
export interface ChangeCounts {
  add: number;
  change: number;
  remove: number;
  import: number;
  forget: number;
  /** How many invocations of actions there are. Absent if there are none. */
  invoke?: number;
}

/** Whether an action is a replacement, in either order. */
export const isReplacement = (action: Action): boolean =>
  action === "delete-then-create" || action === "create-then-delete";

/** Whether a change does anything, if only to the state. */
export const isEffective = (change: ResourceChange): boolean =>
  change.action !== "no-op" || change.previousAddress !== undefined || change.importing !== undefined;

/** Whether a plan has an action, a move, an import, a changed output or an invocation. Drift is no change. */
export const hasChanges = (plan: Pick<Plan, "changes" | "outputs" | "invocations">): boolean =>
  Boolean(plan.invocations?.length) ||
  plan.changes.some(isEffective) ||
  plan.outputs.some((output) => output.action !== "no-op");

/** Counts a plan's changes as its last line does. */
export function countChanges(plan: Pick<Plan, "changes" | "invocations">): ChangeCounts {
  const counts = { add: 0, change: 0, remove: 0, import: 0, forget: 0 };
  for (const { action, address, importing } of plan.changes) {
    if (address.mode !== "managed") continue;
    if (importing) counts.import++;
    if (action === "create" || isReplacement(action)) counts.add++;
    if (action === "delete" || isReplacement(action)) counts.remove++;
    if (action === "update") counts.change++;
    if (action === "forget") counts.forget++;
  }
  return plan.invocations?.length ? { ...counts, invoke: plan.invocations.length } : counts;
}
