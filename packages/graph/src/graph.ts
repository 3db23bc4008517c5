import type { Range } from "@terrace/diagnostics";

/** Why one node waits for another. */
export interface Link {
  /** Reads between the two names: "refers to", "is inside". */
  readonly reason: string;
  readonly range?: Range | undefined;
  /** For a reference to a resource, the one instance that it names by a literal key. */
  readonly key?: string | number | undefined;
  /** Wanted for order but not needed for a value, so it gives way where it would close a cycle. */
  readonly soft?: boolean | undefined;
  /** Waits for the other node to end, whether or not it succeeds. */
  readonly tolerant?: boolean | undefined;
}

/** `from` waits for `to`. */
export interface Edge<N> extends Link {
  readonly from: N;
  readonly to: N;
}

/** Breaks ties, so that the order in which things were declared or finished decides nothing. */
export const compareNames = (a: string, b: string): number => Number(a > b) - Number(a < b);

interface Neighbours<N> {
  out: Edge<N>[];
  in: Edge<N>[];
}

/** Most nodes have few edges, and a push would reserve room for 17. */
function appended<N>(edges: Edge<N>[], edge: Edge<N>): Edge<N>[] {
  if (edges.length === 0) return [edge];
  const first = edges[0] as Edge<N>;
  if (edges.length === 1) return [first, edge];
  if (edges.length === 2) return [first, edges[1] as Edge<N>, edge];
  edges.push(edge);
  return edges;
}

/** A directed graph over any nodes, which keep the order in which they were added. */
export class Graph<N> {
  readonly #neighbours = new Map<N, Neighbours<N>>();

  /** False if no soft edge was ever added. */
  mayHaveSoftEdges = false;

  get nodes(): IterableIterator<N> {
    return this.#neighbours.keys();
  }

  get size(): number {
    return this.#neighbours.size;
  }

  has(node: N): boolean {
    return this.#neighbours.has(node);
  }

  add(node: N): void {
    this.#entry(node);
  }

  /** Makes `from` wait for `to`, adding either if it is new. */
  link(from: N, to: N, { reason, range, key, soft, tolerant }: Link): void {
    const edge: Edge<N> = { from, to, reason, range, key, soft, tolerant };
    this.mayHaveSoftEdges ||= soft === true;
    const waiter = this.#entry(from);
    const awaited = this.#entry(to);
    waiter.out = appended(waiter.out, edge);
    awaited.in = appended(awaited.in, edge);
  }

  /** What the node waits for. */
  edgesFrom(node: N): readonly Edge<N>[] {
    return this.#neighbours.get(node)?.out ?? [];
  }

  /** What waits for the node. */
  edgesTo(node: N): readonly Edge<N>[] {
    return this.#neighbours.get(node)?.in ?? [];
  }

  removeEdges(edges: ReadonlySet<Edge<N>>): void {
    for (const node of new Set([...edges].flatMap((edge) => [edge.from, edge.to]))) {
      const entry = this.#entry(node);
      entry.out = entry.out.filter((edge) => !edges.has(edge));
      entry.in = entry.in.filter((edge) => !edges.has(edge));
    }
  }

  /** A copy with only the given nodes and the edges between them. */
  subgraph(keep: (node: N) => boolean): Graph<N> {
    const copy = new Graph<N>();
    for (const node of this.nodes) if (keep(node)) copy.add(node);
    for (const node of copy.nodes) {
      for (const edge of this.edgesFrom(node)) if (copy.has(edge.to)) copy.link(node, edge.to, edge);
    }
    return copy;
  }

  #entry(node: N): Neighbours<N> {
    let entry = this.#neighbours.get(node);
    if (!entry) {
      entry = { out: [], in: [] };
      this.#neighbours.set(node, entry);
    }
    return entry;
  }
}
