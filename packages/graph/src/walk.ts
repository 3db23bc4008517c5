import type { Graph } from "./graph.ts";
import { RankedQueue } from "./ranked-queue.ts";

/** Bounds how many visits are under way at once. */
export interface Pace<N> {
  readonly most: number;
  /** Which nodes count. All do by default; the others start as soon as they are ready. */
  readonly counts?: ((node: N) => boolean) | undefined;
  /** Of the nodes that wait for their turn, one with a higher rank begins first. All are equal by default. */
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
  const thrown: unknown[] = [];
  let taken = 0;
  let running = 0;
  let free = pace?.most ?? 0;
  let succeeded = true;

  for (const node of graph.nodes) {
    waiting.set(node, graph.edgesFrom(node).length);
    if (graph.edgesFrom(node).length === 0) ready.push(node);
  }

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
      running++;
      free -= slots;
      void result.catch(fail).then((ok) => {
        running--;
        free += slots;
        end(node, ok);
        advance();
      });
    };
    const advance = (): void => {
      for (;;) {
        if (taken < ready.length) {
          const node = ready[taken++] as N;
          if (pace && pace.counts?.(node) !== false) queued.add(node, pace.rank?.(node) ?? 0);
          else begin(node, 0);
        } else if (free > 0 && !queued.isEmpty) begin(queued.take() as N, 1);
        else break;
      }
      if (running > 0) return;
      if (thrown.length > 0) reject(thrown[0]);
      else if (!queued.isEmpty) reject(new RangeError("A walk's pace must allow at least one visit."));
      else if (taken < waiting.size) reject(new Error("The graph has a cycle, so it cannot be walked."));
      else resolve(succeeded);
    };
    advance();
  });
}
