import { compareResourceInstances } from "@terrace/addrs";
import type { Deletion } from "@terrace/graph";
import type { ResourceChange } from "@terrace/plan";
import type { State } from "@terrace/state";
import { objectOf } from "../resources/objects.ts";
import type { Planner } from "./planner.ts";

function deletionOf(state: State, block: string, change: ResourceChange): Deletion | undefined {
  if (change.action !== "delete" && change.action !== "delete-then-create") return undefined;
  const object = objectOf(state, change);
  const kind = change.deposed !== undefined ? "deposed" : change.action === "delete" ? "orphan" : "replaced";
  return { block, kind, storedFlag: object?.createBeforeDestroy ?? false, stored: object?.dependencies ?? [] };
}

/**
 * With every deletion known, decides which replacements create first and which deletions come late.
 * Gives all changes in order of address.
 */
export function settleOrder({ run, prior, changes, selection }: Planner): ResourceChange[] {
  const { program } = run;
  const deletions = new Map<ResourceChange, Deletion>();
  for (const [block, ofBlock] of changes) {
    for (const change of ofBlock) {
      const deletion = deletionOf(prior, block, change);
      if (deletion) deletions.set(change, deletion);
    }
  }
  const createFirst = program.createFirstIn(selection.graph, [...deletions.values()]);
  // An orphan's deletion is made late only by dependents that this plan replaces or deletes late.
  const atWork = program.createFirstIn(
    selection.graph,
    [...deletions.values()],
    ({ address }) =>
      createFirst.has(address) && (changes.get(address) ?? []).some(({ action }) => action === "delete-then-create"),
  );
  const isLate = (deletion: Deletion): boolean => (deletion.kind === "orphan" ? atWork : createFirst).isLate(deletion);
  // What this plan's deletions force holds for this plan alone, so an object that stays does not keep it.
  const lasting = program.createFirstIn(selection.graph);

  const settled: ResourceChange[] = [];
  for (const [block, ofBlock] of changes) {
    const node = program.resources.get(block);
    const forcedBy = node?.block.createBeforeDestroy ? undefined : createFirst.forcedBy(block);
    for (const change of ofBlock) {
      const deletion = deletions.get(change);
      const createBeforeDestroy =
        change.address.mode === "managed" && (deletion ? isLate(deletion) : lasting.has(block));
      const action =
        createBeforeDestroy && change.action === "delete-then-create" ? "create-then-delete" : change.action;
      settled.push(createBeforeDestroy ? { ...change, action, createBeforeDestroy, forcedBy } : change);
    }
  }
  return settled.sort(
    (a, b) => compareResourceInstances(a.address, b.address) || (a.deposed ?? "").localeCompare(b.deposed ?? ""),
  );
}
