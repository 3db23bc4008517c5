import { breakCycles } from "./cycles.ts";
import { type Gating, type InstanceOperation, linkDependencies, STORED } from "./gates.ts";
import { compareNames, type Edge, Graph, type Link } from "./graph.ts";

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

/** Makes each deletion wait for its provider, and orders it against the change of its own instance. */
function linkOwnSteps<N>(graph: Graph<N>, operations: readonly InstanceOperation<N>[], replaces: Link): void {
  const deletions = operations.filter(({ step }) => step !== "change");
  if (deletions.length === 0) return;
  const changes = new Map(operations.filter(({ step }) => step === "change").map((one) => [one.instance, one.node]));
  for (const { node, step, providers, instance } of deletions) {
    for (const provider of providers) graph.link(node, provider, { reason: "uses" });
    const change = changes.get(instance);
    if (change === undefined) continue;
    if (step === "early-delete") graph.link(change, node, replaces);
    else graph.link(node, change, replaces);
  }
}

/**
 * Adds an apply's operations to a graph, in the order that keeps every object's dependencies alive while it exists.
 * Early deletions precede changes and changes precede late deletions, so only a provider, or a state that contradicts
 * itself, can close a cycle. Such edges give way, those that the state asks for last.
 */
export function orderInstances<N>(
  graph: Graph<N>,
  operations: readonly InstanceOperation<N>[],
  gating: Gating<N>,
  replaces: Link = { reason: "replaces after" },
): void {
  const names = new Map<N, string>();
  const { gate } = gating;
  const namedGate = (make: (name: string) => N) => (name: string) => {
    const node = make(name);
    names.set(node, name);
    return node;
  };
  linkDependencies(graph, operations, { ...gating, gate: gate && namedGate(gate) });
  linkOwnSteps(graph, operations, replaces);
  if (!graph.mayHaveSoftEdges) return;
  for (const { node, instance, step } of operations) names.set(node, `${instance} ${step}`);
  const rank = ({ reason, from, to }: Edge<N>): string =>
    `${reason === STORED ? 0 : 1} ${names.get(from)} ${names.get(to)}`;
  breakCycles(graph, (a, b) => compareNames(rank(a), rank(b)));
}

/**
 * Adds deletions to a copy of the static graph, in the order that keeps every object's dependencies alive while it
 * exists. Edges join whole blocks. A block's own changes and deletions wait for each other, whether or not they succeed.
 */
export function orderOperations<N>(staticGraph: Graph<N>, operations: readonly Operation<N>[]): Graph<N> {
  const graph = new Graph<N>();
  for (const node of staticGraph.nodes) graph.add(node);
  for (const node of staticGraph.nodes) {
    for (const edge of staticGraph.edgesFrom(node)) graph.link(node, edge.to, { ...edge, soft: false });
  }
  const asOneInstance = operations.map((one) => ({
    ...one,
    stored: [...one.stored],
    module: "",
    moduleInstance: "",
    instance: one.block,
  }));
  orderInstances(graph, asOneInstance, {}, { reason: "replaces after", tolerant: true });
  return graph;
}
