import { compareNames, type Edge, type Graph } from "./graph.ts";
import { topologicalOrder, withAncestors } from "./reach.ts";

interface Visit<N> {
  readonly node: N;
  readonly index: number;
  low: number;
  nextEdge: number;
  open: boolean;
}

/** The strongly connected components that hold a cycle, by Tarjan's method with an explicit stack. */
export function cyclicComponents<N>(graph: Graph<N>): Set<N>[] {
  const order = topologicalOrder(graph);
  if (order.length === graph.size) return [];
  const settled = new Set(order);
  const visits = new Map<N, Visit<N>>();
  const unassigned: Visit<N>[] = [];
  const path: Visit<N>[] = [];
  const components: Set<N>[] = [];
  const enter = (node: N): void => {
    const visit = { node, index: visits.size, low: visits.size, nextEdge: 0, open: true };
    visits.set(node, visit);
    unassigned.push(visit);
    path.push(visit);
  };
  const closeComponent = (root: Visit<N>): void => {
    const members = unassigned.splice(unassigned.lastIndexOf(root));
    for (const member of members) member.open = false;
    const loops = members.length > 1 || graph.edgesFrom(root.node).some((edge) => edge.to === root.node);
    if (loops) components.push(new Set(members.map((member) => member.node)));
  };
  for (const start of graph.nodes) {
    if (!settled.has(start) && !visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const edge = graph.edgesFrom(visit.node)[visit.nextEdge++];
      if (edge) {
        const seen = visits.get(edge.to);
        if (seen?.open) visit.low = Math.min(visit.low, seen.index);
        else if (!seen && !settled.has(edge.to)) enter(edge.to);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.low = Math.min(parent.low, visit.low);
      if (visit.low === visit.index) closeComponent(visit);
    }
  }
  return components;
}

const softEdgesIn = <N>(graph: Graph<N>, component: ReadonlySet<N>): Edge<N>[] =>
  [...component].flatMap((node) => graph.edgesFrom(node).filter((edge) => edge.soft && component.has(edge.to)));

/**
 * Removes every soft edge that lies on a cycle, and returns those edges.
 *
 * A soft edge orders two nodes that need no value of each other, as Terraform would. Where Terraform has no cycle, none
 * of these edges lies in a strongly connected component, so all stay and the order is Terraform's. Where it has one, all
 * the soft edges of that component go together, so the result does not depend on the order of declaration. A cycle that
 * remains is made of hard edges alone, and is a true one.
 */
export function dropSoftEdgesInCycles<N>(graph: Graph<N>): Edge<N>[] {
  if (!graph.mayHaveSoftEdges) return [];
  const dropped = cyclicComponents(graph).flatMap((component) => softEdgesIn(graph, component));
  graph.removeEdges(new Set(dropped));
  return dropped;
}

/** Removes soft edges that lie on a cycle, then puts back, the most wanted first, each that closes none. */
export function breakCycles<N>(graph: Graph<N>, mostWantedFirst: (a: Edge<N>, b: Edge<N>) => number): void {
  const knots = cyclicComponents(graph).map((component) => [component, softEdgesIn(graph, component)] as const);
  graph.removeEdges(new Set(knots.flatMap(([, edges]) => edges)));
  for (const [component, edges] of knots) {
    // A cycle that an edge would close lies within the component that it came from.
    const isInside = (node: N): boolean => component.has(node);
    for (const edge of edges.sort(mostWantedFirst)) {
      if (!withAncestors(graph, [edge.to], isInside).has(edge.from)) graph.link(edge.from, edge.to, edge);
    }
  }
}

function shortestLoopThrough<N>(within: Map<N, Edge<N>[]>, start: N, shorterThan: number): Edge<N>[] | undefined {
  const arrivedBy = new Map<N, Edge<N>>();
  let level = [start];
  for (let length = 1; length < shorterThan && level.length > 0; length++) {
    const next: N[] = [];
    for (const edge of level.flatMap((node) => within.get(node) ?? [])) {
      if (edge.to === start) {
        const loop: Edge<N>[] = [];
        for (let step: Edge<N> | undefined = edge; step; step = arrivedBy.get(step.from)) loop.push(step);
        return loop.reverse();
      }
      if (!within.has(edge.to) || arrivedBy.has(edge.to)) continue;
      arrivedBy.set(edge.to, edge);
      next.push(edge.to);
    }
    level = next;
  }
  return undefined;
}

// A search from every member is quadratic, so a huge component gets the shortest loop through some of its members.
const SEARCH_BUDGET = 1_000_000;

/** A shortest loop from each knot of cycles. Names break ties, so the order of declaration changes nothing. */
export function shortestCycles<N>(graph: Graph<N>, nameOf: (node: N) => string): Edge<N>[][] {
  const byName = (a: N, b: N): number => compareNames(nameOf(a), nameOf(b));
  const knots = cyclicComponents(graph).map((component) => [...component].sort(byName));
  knots.sort(([a], [b]) => byName(a as N, b as N));
  return knots.map((starts) => {
    const within = new Map(starts.map((node) => [node, [...graph.edgesFrom(node)].sort((a, b) => byName(a.to, b.to))]));
    let best: Edge<N>[] | undefined;
    for (const start of starts.slice(0, Math.ceil(SEARCH_BUDGET / starts.length))) {
      best = shortestLoopThrough(within, start, best?.length ?? Number.POSITIVE_INFINITY) ?? best;
    }
    return best ?? [];
  });
}
