import type { Graph } from "./graph.ts";

/**
 * Visits each node of an acyclic graph as soon as all that it waits for has ended, so independent nodes overlap.
 * A visit gives false to fail, and what waits for a failed node is skipped and counts as failed too.
 * If a visit throws, the others still end before the walk rejects. Resolves to whether every node succeeded.
 */
export function walk<N>(graph: Graph<N>, visit: (node: N) => boolean | Promise<boolean>): Promise<boolean> {
  const waiting = new Map<N, number>();
  const blocked = new Set<N>();
  const ready: N[] = [];
  const thrown: unknown[] = [];
  let started = 0;
  let running = 0;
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
    const advance = (): void => {
      while (started < ready.length) {
        const node = ready[started++] as N;
        const result = start(node);
        if (typeof result === "boolean") {
          end(node, result);
          continue;
        }
        running++;
        void result.catch(fail).then((ok) => {
          running--;
          end(node, ok);
          advance();
        });
      }
      if (running > 0) return;
      if (thrown.length > 0) reject(thrown[0]);
      else if (started < waiting.size) reject(new Error("The graph has a cycle, so it cannot be walked."));
      else resolve(succeeded);
    };
    advance();
  });
}
