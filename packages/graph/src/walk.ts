import type { Graph } from "./graph.ts";
import { RankedQueue } from "./ranked-queue.ts";

/** Bounds how many visits are under way at once. */
export interface Pace<N> {
  readonly most: number;
  /** Which nodes count. All do by default; the others start as soon as they are ready. */
  readonly counts?: ((node: N) => boolean) | undefined;
  /**
   * Of the nodes that wait for their turn, one with a higher rank begins first. It is 0 by default. A node that does not
   * count but has a rank above 0 keeps a place for what follows it: if its turn comes during its visit, it holds a slot.
   */
  readonly rank?: ((node: N) => number) | undefined;
}

/**
 * Visits each node of an acyclic graph as soon as all that it waits for has ended, so independent nodes overlap.
 * A visit gives false to fail, and what waits for a failed node is skipped and counts as failed too.
 * If a visit throws, the others still end before the walk rejects. Resolves to whether every node succeeded.
 * With a pace, nodes that count begin by rank, and among equals in the order in which they became ready.
 */
export function walk<N>(
  graph: Graph<N>,
  visit: (node: N) => boolean | Promise<boolean>,
  pace?: Pace<N>,
): Promise<boolean> {
  const waiting = new Map<N, number>();
  const blocked = new Set<N>();
  const ready: N[] = [];
  const queued = new RankedQueue<N>();
  /** The visits under way, and how many slots each holds. */
  const running = new Map<N, number>();
  const thrown: unknown[] = [];
  let taken = 0;
  let free = pace?.most ?? 0;
  let succeeded = true;

  for (const node of graph.nodes) {
    waiting.set(node, graph.edgesFrom(node).length);
    if (graph.edgesFrom(node).length === 0) ready.push(node);
  }

  const counts = (node: N): boolean => pace !== undefined && pace.counts?.(node) !== false;
  const rankOf = (node: N): number => pace?.rank?.(node) ?? 0;
  const end = (node: N, ok: boolean): void => {
    succeeded &&= ok;
    for (const { from, tolerant } of graph.edgesTo(node)) {
      if (!ok && !tolerant) blocked.add(from);
      const left = (waiting.get(from) ?? 0) - 1;
      waiting.set(from, left);
      if (left === 0) ready.push(from);
    }
  };
  const fail = (reason: unknown): false => {
    thrown.push(reason);
    return false;
  };
  const start = (node: N): boolean | Promise<boolean> => {
    try {
      return thrown.length === 0 && !blocked.has(node) && visit(node);
    } catch (reason) {
      return fail(reason);
    }
  };

  return new Promise((resolve, reject) => {
    const begin = (node: N, slots: number): void => {
      const result = start(node);
      if (typeof result === "boolean") {
        end(node, result);
        return;
      }
      running.set(node, slots);
      free -= slots;
      // Or the slot that a chain has just given up would be gone by the time its next link is ready.
      if (slots === 0 && rankOf(node) > 0) queued.add(node, rankOf(node));
      void result.catch(fail).then((ok) => {
        free += running.get(node) ?? 0;
        running.delete(node);
        end(node, ok);
        advance();
      });
    };
    const giveTurn = (node: N): void => {
      if (counts(node)) begin(node, 1);
      else if (running.has(node)) {
        running.set(node, 1);
        free--;
      }
    };
    const advance = (): void => {
      for (;;) {
        if (taken < ready.length) {
          const node = ready[taken++] as N;
          if (counts(node)) queued.add(node, rankOf(node));
          else begin(node, 0);
        } else if (free > 0 && !queued.isEmpty) giveTurn(queued.take() as N);
        else break;
      }
      if (running.size > 0) return;
      if (thrown.length > 0) reject(thrown[0]);
      else if (!queued.isEmpty) reject(new RangeError("A walk's pace must allow at least one visit."));
      else if (taken < waiting.size) reject(new Error("The graph has a cycle, so it cannot be walked."));
      else resolve(succeeded);
    };
    advance();
  });
}
