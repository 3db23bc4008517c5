import { analyseBody } from "@terrace/evaluator";
import type { Edge } from "@terrace/graph";
import type { ExplanationStep } from "@terrace/plan";
import { describeNode, type Node, type ResourceNode } from "../program/nodes.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { type Place, repetitionPlace } from "../trace/origins.ts";
import { type ChangeLookup, traceUnknown } from "../trace/trace.ts";

/** The expressions of a node that would hold it up by being unknown. */
function holdupsOf(run: Run, node: Node): Place[] {
  const frames = run.framesOf(node.tree);
  const name = describeNode(node);
  if (node.kind === "provider" && node.block) {
    const scope = new InstanceScope(run, frames[0] ?? run.root);
    const { expressions } = analyseBody(node.block.body, node.schema?.provider);
    return expressions.map(({ expression, path }) => ({
      kind: "place",
      subject: `the ${path.join(".")} of ${name}`,
      expression,
      path: [],
      scope,
    }));
  }
  const repetition =
    node.kind === "resource" ? node.block.repetition : node.kind === "expand" ? node.tree.call?.repetition : undefined;
  const writtenIn = frames.flatMap((frame) => {
    if (node.kind === "expand") return frame.instance.placeholder && frame.parent ? [frame.parent] : [];
    return frame.expansions.get(node.key)?.kind === "unknown" ? [frame] : [];
  });
  return repetition ? writtenIn.map((frame) => repetitionPlace(name, repetition, new InstanceScope(run, frame))) : [];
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
export function traceDeferral(run: Run, node: ResourceNode, changeOf: ChangeLookup): ExplanationStep[] {
  return pathTo(run, node, (one) => {
    const steps = traceUnknown(holdupsOf(run, one), changeOf);
    return steps.length > 0 ? steps : undefined;
  });
}
