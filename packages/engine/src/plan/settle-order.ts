import { compareResourceInstances } from "@terrace/addrs";
import type { CreateFirst, Deletion } from "@terrace/graph";
import type { ResourceChange } from "@terrace/plan";
import type { State } from "@terrace/state";
import { changeGraph } from "../order/apply-graph.ts";
import { objectOf } from "../resources/objects.ts";
import type { Planner } from "./planner.ts";

function deletionOf(state: State, block: string, change: ResourceChange): Deletion | undefined {
  if (change.action !== "delete" && change.action !== "delete-then-create") return undefined;
  const object = objectOf(state, change);
  const kind = change.deposed !== undefined ? "deposed" : change.action === "delete" ? "orphan" : "replaced";
  return { block, kind, storedFlag: object?.createBeforeDestroy ?? false, stored: object?.dependencies ?? [] };
}

/** One way to tell the late deletions from the early ones. */
type Rule = Pick<CreateFirst, "isLate" | "forcedBy">;

/** Terraform's rule: a replacement goes by its block's setting, and an object that is no longer wanted by its own. */
const asDeclared = (declared: CreateFirst): Rule => ({
  isLate: (deletion) => (deletion.kind === "orphan" ? deletion.storedFlag : declared.isLate(deletion)),
  forcedBy: declared.forcedBy,
});

/** Whatever a late deletion depended on is deleted late too. That leaves no cycle, but may turn replacements round. */
function spreadThroughState({ run: { program }, selection, changes }: Planner, deletions: readonly Deletion[]): Rule {
  const createFirst = program.createFirstIn(selection.graph, deletions);
  // An orphan's deletion is made late only by dependents that this plan replaces or deletes late.
  const atWork = program.createFirstIn(
    selection.graph,
    deletions,
    ({ address }) =>
      createFirst.has(address) && (changes.get(address) ?? []).some(({ action }) => action === "delete-then-create"),
  );
  return {
    isLate: (deletion) => (deletion.kind === "orphan" ? atWork : createFirst).isLate(deletion),
    forcedBy: createFirst.forcedBy,
  };
}

/**
 * With every deletion known, decides which replacements create first and which deletions come late. It follows
 * Terraform wherever that gives an order at all. Gives all changes in order of address.
 */
export function settleOrder(planner: Planner): ResourceChange[] {
  const { run, prior, changes, selection, settings, deferrals } = planner;
  const { program } = run;
  const deletions = new Map<ResourceChange, Deletion>();
  for (const [block, ofBlock] of changes) {
    for (const change of ofBlock) {
      const deletion = deletionOf(prior, block, change);
      if (deletion) deletions.set(change, deletion);
    }
  }
  const declared = program.createFirstIn(selection.graph);
  const settledBy = (rule: Rule): ResourceChange[] => {
    const settled: ResourceChange[] = [];
    for (const [block, ofBlock] of changes) {
      const forcedBy = program.resources.get(block)?.block.createBeforeDestroy ? undefined : rule.forcedBy(block);
      for (const change of ofBlock) {
        const deletion = deletions.get(change);
        const isLate = change.address.mode === "managed" && (deletion ? rule.isLate(deletion) : declared.has(block));
        const action = change.action === "delete-then-create" ? "create-then-delete" : change.action;
        settled.push(isLate ? { ...change, action, createBeforeDestroy: true, forcedBy } : change);
      }
    }
    return settled.sort(
      (a, b) => compareResourceInstances(a.address, b.address) || (a.deposed ?? "").localeCompare(b.deposed ?? ""),
    );
  };

  const narrow = asDeclared(declared);
  const settled = settledBy(narrow);
  const all = [...deletions.values()];
  // A cycle needs an early deletion that waits for a late one, which waits for a change.
  if (!all.some(narrow.isLate) || settled.every(({ action }) => action === "delete" || action === "no-op"))
    return settled;
  const wide = spreadThroughState(planner, all);
  if (all.every((deletion) => wide.isLate(deletion) === narrow.isLate(deletion))) return settled;
  const trial = { ...settings, changes: settled, priorState: prior, deferred: deferrals.changes };
  return changeGraph(program, trial).diagnostics.length === 0 ? settled : settledBy(wide);
}
