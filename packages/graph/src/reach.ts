import type { Graph } from "./graph.ts";

/** The given nodes and all that they wait for. The search goes on from a node only if `through` allows it. */
export function withAncestors<N>(graph: Graph<N>, starts: Iterable<N>, through?: (node: N) => boolean): Set<N> {
  const reached = new Set(starts);
  for (const node of reached) {
    if (through?.(node) !== false) for (const edge of graph.edgesFrom(node)) reached.add(edge.to);
  }
  return reached;
}

/** All that waits for one of the given nodes. A given node is included only if it waits for another. */
export function descendants<N>(graph: Graph<N>, starts: Iterable<N>): Set<N> {
  const reached = new Set<N>();
  for (const start of starts) for (const edge of graph.edgesTo(start)) reached.add(edge.from);
  for (const node of reached) for (const edge of graph.edgesTo(node)) reached.add(edge.from);
  return reached;
}

/** Each node after all that it waits for. Nodes in or behind a cycle are left out. */
export function topologicalOrder<N>(graph: Graph<N>): N[] {
  const waiting = new Map<N, number>();
  const order: N[] = [];
  for (const node of graph.nodes) {
    const count = graph.edgesFrom(node).length;
    if (count === 0) order.push(node);
    else waiting.set(node, count);
  }
  for (const node of order) {
    for (const { from } of graph.edgesTo(node)) {
      const left = (waiting.get(from) ?? 0) - 1;
      waiting.set(from, left);
      if (left === 0) order.push(from);
    }
  }
  return order;
}

const NONE: readonly string[] = [];

/**
 * For every node, the sorted names of the named nodes that it waits for, however indirectly.
 * Nodes with the same ancestors share one array where they can, which keeps the cost near the size of the answer.
 */
export function namedAncestors<N>(graph: Graph<N>, nameOf: (node: N) => string | undefined): Map<N, readonly string[]> {
  const result = new Map<N, readonly string[]>();
  for (const node of topologicalOrder(graph)) {
    const inherited = new Set<readonly string[]>();
    const direct: string[] = [];
    for (const { to } of graph.edgesFrom(node)) {
      const names = result.get(to) ?? NONE;
      if (names.length > 0) inherited.add(names);
      const name = nameOf(to);
      if (name !== undefined) direct.push(name);
    }
    let lists = [[...new Set(direct)].sort(), ...inherited].sort((a, b) => a.length - b.length);
    // In pairs, so that a name is copied a logarithmic number of times however many lists there are.
    while (lists.length > 1)
      lists = lists.flatMap((list, index, all) => (index % 2 === 0 ? [union(list, all[index + 1] ?? NONE)] : []));
    result.set(node, lists[0] ?? NONE);
  }
  return result;
}

/**
 * For every node, the most nodes that count on any chain of those that wait for it, itself included. A node that is
 * missing has none.
 */
export function chainLengths<N>(graph: Graph<N>, counts: (node: N) => boolean): Map<N, number> {
  const lengths = new Map<N, number>();
  for (const node of topologicalOrder(graph).reverse()) {
    let longest = 0;
    for (const { from } of graph.edgesTo(node)) longest = Math.max(longest, lengths.get(from) ?? 0);
    if (counts(node)) longest++;
    if (longest > 0) lengths.set(node, longest);
  }
  return lengths;
}

/** Merges two sorted lists without repeats. Gives one of them if it holds the other. */
function union(a: readonly string[], b: readonly string[]): readonly string[] {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const merged: string[] = [];
  let next = 0;
  for (const name of a) {
    while (next < b.length && b[next] !== name && (b[next] as string) < name) merged.push(b[next++] as string);
    if (b[next] === name) next++;
    merged.push(name);
  }
  if (merged.length === next) return b;
  return merged.length === a.length && next === b.length ? a : merged.concat(b.slice(next));
}
