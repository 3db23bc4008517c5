import { analyseBody } from "@terrace/evaluator";
import type { Edge } from "@terrace/graph";
import type { ExplanationStep } from "@terrace/plan";
import { describeNode, type Node, type ResourceNode } from "../program/nodes.ts";
import type { Run } from "../run/run.ts";
import { type Origin, type Origins, placeAt } from "../trace/origins.ts";
import { isUnknownPart } from "../trace/tracer.ts";
import type { UnknownTracer } from "../trace/unknowns.ts";

/** What would hold a node up by being unknown. */
function holdupsOf(origins: Origins, node: Node): Origin[] {
  const { run } = origins;
  const frames = run.framesOf(node.tree);
  if (node.kind === "provider" && node.block) {
    const view = origins.viewOf(frames[0] ?? run.root);
    const { expressions } = analyseBody(node.block.body, node.schema?.provider);
    return expressions
      .map(({ expression, path }) => placeAt(`the ${path.join(".")} of ${describeNode(node)}`, expression, view))
      .filter(isUnknownPart);
  }
  if (node.kind === "resource") return frames.flatMap((frame) => origins.keys(frame, node.key) ?? []);
  const callers = node.kind === "expand" && node.tree.parent ? run.framesOf(node.tree.parent) : [];
  return callers.flatMap((frame) => origins.keys(frame, `module.${node.name}`) ?? []);
}

const stepOf = ({ from, to, reason, range }: Edge<Node>): ExplanationStep => ({
  subject: describeNode(from),
  text: `${reason} ${describeNode(to)}`,
  range: range ?? to.tree.call?.range,
});

/** The steps along the shortest way from a node to the first one for which `ending` has something to say. */
export function pathTo(
  run: Run,
  start: Node,
  ending: (node: Node) => ExplanationStep[] | undefined,
): ExplanationStep[] {
  const arrivedBy = new Map<Node, Edge<Node> | undefined>([[start, undefined]]);
  for (const [node] of arrivedBy) {
    const last = ending(node);
    if (last) {
      const steps: ExplanationStep[] = [];
      for (let edge = arrivedBy.get(node); edge; edge = arrivedBy.get(edge.from)) steps.push(stepOf(edge));
      return [...steps.reverse(), ...last];
    }
    for (const edge of run.program.graph.edgesFrom(node)) if (!arrivedBy.has(edge.to)) arrivedBy.set(edge.to, edge);
  }
  return [];
}

/** From a deferred block to the nearest unknown that holds it up, and on to where that comes from. */
export function traceDeferral(tracer: UnknownTracer, node: ResourceNode): ExplanationStep[] {
  return pathTo(tracer.origins.run, node, (one) => {
    const steps = tracer.trace(holdupsOf(tracer.origins, one));
    return steps.length > 0 ? steps : undefined;
  });
}
