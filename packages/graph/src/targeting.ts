import type { Graph } from "./graph.ts";
import { descendants, withAncestors } from "./reach.ts";

/** The targets, all that they need, and each output that is made from those resources and no others. */
export function keepTargets<N>(
  graph: Graph<N>,
  targets: Iterable<N>,
  { resources, outputs }: { readonly resources: readonly N[]; readonly outputs: readonly N[] },
): Set<N> {
  const needed = withAncestors(graph, targets);
  const readsKept = descendants(
    graph,
    resources.filter((node) => needed.has(node)),
  );
  const readsOthers = descendants(
    graph,
    resources.filter((node) => !needed.has(node)),
  );
  return withAncestors(graph, [...needed, ...outputs.filter((node) => readsKept.has(node) && !readsOthers.has(node))]);
}

/** Every node but those excluded and what depends on them. A partly excluded node stays, and its dependents go. */
export function dropExcluded<N>(graph: Graph<N>, wholly: readonly N[], partly: readonly N[]): Set<N> {
  const dropped = descendants(graph, [...wholly, ...partly]);
  for (const node of wholly) dropped.add(node);
  return new Set([...graph.nodes].filter((node) => !dropped.has(node)));
}
