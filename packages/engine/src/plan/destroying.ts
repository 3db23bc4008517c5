import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { withAncestors } from "@terrace/graph";
import { hasChanges } from "@terrace/plan";
import type { StoredInstance } from "@terrace/state";
import { groupBy } from "../grouping.ts";
import type { Selection } from "../order/selection.ts";
import { doomedAmong, type Reached } from "../order/through-state.ts";
import { isWithin, type Node } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import { CheckLog } from "../run/check-log.ts";
import { VARIABLES_ONLY } from "../run/mode.ts";
import { readOrKeep } from "./data.ts";
import { leftoversOf, planDestruction, providerOfLeftover } from "./deletions.ts";
import { updateDependencies } from "./dependencies.ts";
import { refreshManaged } from "./managed.ts";
import { planOutputDeletions } from "./outputs.ts";
import type { PlanKind, PlanMode } from "./plan-mode.ts";
import type { Planner } from "./planner.ts";
import { visitBlock } from "./resources.ts";
import { settleOrder } from "./settle-order.ts";

/** A destroy evaluates only the variables, and what its providers and `prevent_destroy` settings need. */
function selectionFor(program: Program, doomed: Reached): Selection {
  const { graph, resources } = program;
  const starts = new Set<Node>(
    [...graph.nodes].filter(({ kind, tree }) => !tree.parent && (kind === "variable" || kind === "validation")),
  );
  for (const [block, instances] of groupBy(doomed.keys(), ({ address }) => blockOf(address))) {
    const node = resources.get(block);
    for (const { to, range } of node?.block.preventDestroy ? graph.edgesFrom(node) : []) {
      if (isWithin(range, node?.block.preventDestroy)) starts.add(to);
    }
    const configs = instances
      .flatMap((instance) => (instance.address.mode === "managed" ? leftoversOf(instance, node, false) : []))
      .map((leftover) => providerOfLeftover(program, leftover));
    for (const config of new Set(configs)) {
      const provider = program.provider(config);
      if (provider) starts.add(provider);
    }
  }
  const kept = withAncestors(graph, starts);
  const leaders = new Map<string, string>();
  for (const [{ address }, leader] of doomed) {
    if (leader) leaders.set(formatResourceInstance(address), formatResourceInstance(leader.address));
  }
  return {
    graph: graph.subgraph((node) => kept.has(node)),
    includes: () => true,
    reachedFrom: (address) => (leaders.size > 0 ? leaders.get(formatResourceInstance(address)) : undefined),
  };
}

function modeOf(planner: Planner, doomed: readonly StoredInstance[]): PlanMode {
  const finish = (): Promise<boolean> => {
    const { run, prior } = planner;
    const leftovers = doomed.flatMap(({ address }) => {
      const instance = address.mode === "managed" ? prior.instances.get(formatResourceInstance(address)) : undefined;
      return instance ? leftoversOf(instance, run.program.resources.get(blockOf(address)), false) : [];
    });
    return run.inParallel(leftovers, (leftover) => planDestruction(planner, leftover));
  };
  return {
    conditions: VARIABLES_ONLY,
    resource: (_run, node) => visitBlock(planner, node, { managed: refreshManaged, data: readOrKeep }),
    finish,
    outcome() {
      const [changes, outputs] = [settleOrder(planner), planOutputDeletions(planner)];
      const checks = new CheckLog().results(planner.run.program.graph.nodes);
      return { mode: "destroy", changes, outputs, drift: [], checks, hasWork: hasChanges({ changes, outputs }) };
    },
  };
}

/** Deletes the objects in the state. What a filter takes or spares follows from each object's stored dependencies. */
export const destroying: PlanKind = async (start) => {
  const { program, prior, settings } = start;
  if (settings.refresh) await updateDependencies(start);
  const doomed = doomedAmong(program, [...prior.instances.values()], settings);
  return { selection: selectionFor(program, doomed), modeOf: (planner) => modeOf(planner, [...doomed.keys()]) };
};
