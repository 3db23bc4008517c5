/**
 * Places invocations among an apply's operations. Those of one change form two chains:
 *
 *   before 1 <- before 2 <- (early deletion) <- change <- after 1 <- after 2
 *
 * Each also waits for its action's node, and so for all that its arguments read. Nothing waits for the second chain: an
 * `after_` action may read what depends on its resource, and its failure holds back no object.
 */
import { formatResourceInstance } from "@terrace/addrs";
import type { Graph } from "@terrace/graph";
import type { ActionInvocation } from "@terrace/plan";
import { groupBy } from "../grouping.ts";
import type { Program } from "../program/program.ts";
import type { ApplyNode, ChangeStep, DeletionStep, InvocationStep } from "./steps.ts";

const AFTER = { reason: "follows" };

/** Adds an invocation, after its action's node and any `earlier` one. */
export function addInvocation(
  graph: Graph<ApplyNode>,
  program: Program,
  invocation: ActionInvocation,
  earlier?: ApplyNode,
): InvocationStep {
  const step: InvocationStep = { kind: "invocation", invocation };
  const node = program.actionAt(invocation.address);
  graph.add(step);
  if (node) graph.link(step, node, { reason: "takes its arguments from", range: node.block.range });
  if (earlier) graph.link(step, earlier, AFTER);
  return step;
}

export function placeInvocations(
  graph: Graph<ApplyNode>,
  program: Program,
  invocations: readonly ActionInvocation[],
  { steps, deletions }: { readonly steps: readonly ChangeStep[]; readonly deletions: readonly DeletionStep[] },
): void {
  const byInstance = groupBy(invocations, ({ trigger }) => trigger && formatResourceInstance(trigger.resource));
  const deletionOf = new Map(deletions.map((deletion) => [deletion.change, deletion]));
  for (const step of steps) {
    const own = byInstance.get(formatResourceInstance(step.change.address));
    if (!own) continue;
    const deletion = step.change.action === "delete-then-create" ? deletionOf.get(step.change) : undefined;
    // An early deletion does not wait for what the new object refers to, which may have to wait for the deletion.
    const ready = deletion ? undefined : graph.edgesFrom(step).find(({ to }) => to.kind === "begin")?.to;
    let lastBefore: ApplyNode | undefined;
    let lastAfter: ApplyNode = step;
    for (const invocation of own) {
      if (invocation.trigger?.event.startsWith("before_"))
        lastBefore = addInvocation(graph, program, invocation, lastBefore ?? ready);
      else lastAfter = addInvocation(graph, program, invocation, lastAfter);
    }
    if (lastBefore) graph.link(deletion ?? step, lastBefore, { reason: "has a trigger that puts it after" });
  }
}
