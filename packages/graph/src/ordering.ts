import { cyclicComponents, dropSoftEdgesInCycles, restoreWhereAcyclic } from "./cycles.ts";
import { compareNames, type Edge, Graph } from "./graph.ts";

/** One part of an apply: a block's creates and updates, its early deletions, or its late ones. */
export interface Operation<N> {
  /** For creates and updates, the block's own node of the static graph. For deletions, a new node. */
  readonly node: N;
  readonly block: string;
  readonly step: "change" | "early-delete" | "late-delete";
  /** The nodes of the provider configurations that do the work. */
  readonly providers: readonly N[];
  /** The blocks that its existing objects depended on when they were last applied. */
  readonly stored: ReadonlySet<string>;
  /** The blocks that it depends on in today's configuration. */
  readonly configured: readonly string[];
}

const STORED = "is ordered by the state after";
const CONFIGURED = "is ordered by the configuration after";

/** Blocks whose stored dependencies go round in a circle, as applies that failed halfway can leave them. */
function storedKnots<N>(operations: readonly Operation<N>[]): Map<string, Set<string>> {
  const stored = new Graph<string>();
  const deleted = operations.filter(({ step }) => step !== "change");
  for (const { block } of deleted) stored.add(block);
  for (const operation of deleted) {
    for (const block of operation.stored)
      if (stored.has(block)) stored.link(operation.block, block, { reason: STORED });
  }
  return new Map(cyclicComponents(stored).flatMap((knot) => [...knot].map((block) => [block, knot] as const)));
}

/** Which of two operations waits for the other, where `user`'s objects depend on `used`'s. */
function waiterOf<N>(user: Operation<N>, used: Operation<N>): Operation<N> | undefined {
  if (user.step === "change") return used.step === "change" ? undefined : used.step === "early-delete" ? user : used;
  return used.step === "change" && user.step === "late-delete" ? user : used;
}

function linkWithinBlock<N>(graph: Graph<N>, operations: readonly Operation<N>[]): void {
  const change = operations.find(({ step }) => step === "change");
  for (const { node, step, providers } of operations) {
    if (step === "change") continue;
    for (const provider of providers) graph.link(node, provider, { reason: "uses" });
    // Tolerant, so that one instance's failure does not leave the block's other replacements half done.
    const link = { reason: "replaces after", tolerant: true };
    if (change && step === "early-delete") graph.link(change.node, node, link);
    else if (change) graph.link(node, change.node, link);
  }
}

const precedence = <N>(edge: Edge<N>): number => (edge.reason === STORED ? 0 : 1);

/**
 * Adds an apply's deletions to a copy of the static graph, in the order that keeps every object's dependencies alive
 * while it exists. Edges join whole blocks, so their number does not grow with the number of instances.
 */
export function orderOperations<N>(staticGraph: Graph<N>, operations: readonly Operation<N>[]): Graph<N> {
  const graph = new Graph<N>();
  for (const node of staticGraph.nodes) graph.add(node);
  for (const node of staticGraph.nodes) {
    for (const edge of staticGraph.edgesFrom(node)) graph.link(node, edge.to, { ...edge, soft: false });
  }
  const byBlock = new Map<string, Operation<N>[]>();
  for (const operation of operations) {
    graph.add(operation.node);
    byBlock.set(operation.block, [...(byBlock.get(operation.block) ?? []), operation]);
  }
  for (const ofBlock of byBlock.values()) linkWithinBlock(graph, ofBlock);
  if (operations.every(({ step }) => step === "change")) return graph;

  const knots = storedKnots(operations);
  for (const user of operations) {
    for (const block of new Set([...user.stored, ...user.configured])) {
      if (block === user.block) continue;
      const isStored = user.stored.has(block);
      for (const used of byBlock.get(block) ?? []) {
        const waiter = waiterOf(user, used);
        if (!waiter) continue;
        const bothDelete = user.step !== "change" && used.step !== "change";
        // A provider may be configured from the very object that a deletion would have to precede.
        const acrossProviders = user.step !== "change" && user.providers.some((one) => !used.providers.includes(one));
        const soft = acrossProviders || (bothDelete && (!isStored || knots.get(block)?.has(user.block)));
        graph.link(waiter.node, (waiter === user ? used : user).node, { reason: isStored ? STORED : CONFIGURED, soft });
      }
    }
  }
  const names = new Map(operations.map(({ node, block, step }) => [node, `${block} ${step}`]));
  const rank = (edge: Edge<N>): string => `${precedence(edge)} ${names.get(edge.from)} ${names.get(edge.to)}`;
  const dropped = dropSoftEdgesInCycles(graph).sort((a, b) => compareNames(rank(a), rank(b)));
  restoreWhereAcyclic(graph, dropped);
  return graph;
}
