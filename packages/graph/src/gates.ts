/**
 * Orders operations on objects by what those objects depend on, without an edge for each pair of them.
 *
 * A state says only that an object depends on a block. So if 1,000 hosts depend on 1,000 disks, each host's deletion
 * precedes each disk's: a million edges. Instead, operations that are treated alike form a span, with a `start` gate
 * that each of them waits for and a `done` gate that waits for each of them. One edge, from the disks' `start` to the
 * hosts' `done`, then says it all. Gates do no work, and a span of one operation is its own gates.
 *
 * An operation lies in three spans of its block and step: with all the others, with those of its module instance, and
 * with those of that module instance that have its dependencies. The last is the end that depends. The other end is the
 * second if both blocks are in one module, because a module's instances do not see each other, and else the first:
 *
 *   module.site["a"].disk[*] -> start -> done -> module.site["a"].host[*]      (and nothing joins "a" to "b")
 *   vpc[*]                   -> start -> done -> module.site["a"].host[*]      (and likewise for "b")
 *
 * The invariant: one operation reaches another through gates exactly if comparing the two objects would join them.
 * The size is three edges for each operation, and one for each dependency that a span has, which the state also lists.
 */
import { cyclicComponents } from "./cycles.ts";
import { Graph } from "./graph.ts";

/** Early deletions come before changes (creates and updates), and changes before late deletions. */
export type Step = "change" | "early-delete" | "late-delete";

/** One step for one object. */
export interface InstanceOperation<N> {
  readonly node: N;
  readonly step: Step;
  readonly block: string;
  /** Names the block's module, and which instance of that holds the object. */
  readonly module: string;
  readonly moduleInstance: string;
  /** The same for both halves of a replacement. */
  readonly instance: string;
  /** The nodes of the provider configurations that do the work. */
  readonly providers: readonly N[];
  /** The blocks that the object is known to depend on. */
  readonly stored: readonly string[];
  /** More blocks that it may depend on. Between deletions, these give way to a cycle. */
  readonly configured: readonly string[];
}

/** How to join operations. */
export interface Gating<N> {
  /** Makes a node that does nothing. Without it, every pair of operations gets an edge of its own. */
  readonly gate?: ((name: string) => N) | undefined;
  /** Whether a block may use another of its module in a different instance of that module. By default it cannot. */
  readonly crossesInstances?: ((user: string, used: string) => boolean) | undefined;
}

export const STORED = "is ordered by the state after";
const CONFIGURED = "is ordered by the configuration after";
const IN_SPAN = { reason: "is ordered with" };

class Span<N> {
  readonly operations: InstanceOperation<N>[] = [];
  readonly providers = new Set<N>();
  readonly #inner = new Map<string, Span<N>>();
  #start: readonly N[] | undefined;
  #done: readonly N[] | undefined;

  get first(): InstanceOperation<N> {
    return this.operations[0] as InstanceOperation<N>;
  }

  get inner(): ReadonlyMap<string, Span<N>> {
    return this.#inner;
  }

  add(operation: InstanceOperation<N>): this {
    this.operations.push(operation);
    for (const provider of operation.providers) this.providers.add(provider);
    return this;
  }

  within(key: string): Span<N> {
    const span = this.#inner.get(key) ?? new Span<N>();
    this.#inner.set(key, span);
    return span;
  }

  start(graph: Graph<N>, gating: Gating<N>): readonly N[] {
    this.#start ??= this.#gates(gating, (node, gate) => graph.link(node, gate, IN_SPAN));
    return this.#start;
  }

  done(graph: Graph<N>, gating: Gating<N>): readonly N[] {
    this.#done ??= this.#gates(gating, (node, gate) => graph.link(gate, node, IN_SPAN));
    return this.#done;
  }

  #gates(gating: Gating<N>, join: (node: N, gate: N) => void): N[] {
    if (!gating.gate || this.operations.length === 1) return this.operations.map(({ node }) => node);
    const gate = gating.gate(`the ${this.first.step === "change" ? "changes" : "deletions"} of ${this.first.block}`);
    for (const { node } of this.operations) join(node, gate);
    return [gate];
  }
}

/** Spans by block, step, module instance and dependencies, each inside the one before. */
function spansOf<N>(operations: readonly InstanceOperation<N>[]): Span<N> {
  const texts = new Map<readonly string[], string>();
  const textOf = (list: readonly string[]): string => {
    const text = texts.get(list) ?? list.join(" ");
    texts.set(list, text);
    return text;
  };
  const all = new Span<N>();
  for (const operation of operations) {
    const { block, step, moduleInstance, stored, configured } = operation;
    const inModule = all.within(block).within(step).add(operation).within(moduleInstance).add(operation);
    inModule.within(configured.length > 0 ? `${textOf(stored)}/${textOf(configured)}` : textOf(stored)).add(operation);
  }
  return all;
}

/** Blocks whose stored dependencies go round in a circle, as applies that failed halfway can leave them. */
function storedKnots<N>(users: readonly Span<N>[]): Map<string, Set<string>> {
  const stored = new Graph<string>();
  const deleted = users.map(({ first }) => first).filter(({ step }) => step !== "change");
  for (const { block } of deleted) stored.add(block);
  for (const user of deleted) {
    for (const block of user.stored) if (stored.has(block)) stored.link(user.block, block, { reason: STORED });
  }
  return new Map(cyclicComponents(stored).flatMap((knot) => [...knot].map((block) => [block, knot] as const)));
}

/** Whether the user or the used goes first, where one's objects depend on the other's. */
function firstOf(user: Step, used: Step): "user" | "used" | undefined {
  if (user === "change") return used === "change" ? undefined : used === "early-delete" ? "used" : "user";
  return used === "change" && user === "late-delete" ? "used" : "user";
}

/**
 * Adds the operations to a graph, with the edges that keep every object's dependencies alive while it exists. Two
 * changes are not ordered here, as references do that. Edges that may have to give way to a cycle are soft.
 */
export function linkDependencies<N>(
  graph: Graph<N>,
  operations: readonly InstanceOperation<N>[],
  gating: Gating<N>,
): void {
  for (const { node } of operations) graph.add(node);
  if (operations.every(({ step }) => step === "change")) return;
  const blocks = spansOf(operations);
  const inside = (spans: readonly Span<N>[]): Span<N>[] => spans.flatMap(({ inner }) => [...inner.values()]);
  const users = inside(inside(inside(inside([blocks]))));
  const knots = storedKnots(users);

  const link = (user: Span<N>, whole: Span<N>, isStored: boolean): void => {
    const [{ block, step, module, moduleInstance }, other] = [user.first, whole.first];
    const isLocal = other.module === module && !gating.crossesInstances?.(block, other.block);
    const used = isLocal ? whole.inner.get(moduleInstance) : whole;
    const first = firstOf(step, other.step);
    if (!used || !first) return;
    const bothDelete = step !== "change" && other.step !== "change";
    // A provider may be configured from the very object that a deletion would have to precede.
    const acrossProviders = step !== "change" && [...user.providers].some((one) => !used.providers.has(one));
    const soft = acrossProviders || (bothDelete && (!isStored || knots.get(other.block)?.has(block)));
    const [earlier, later] = first === "user" ? [user, used] : [used, user];
    for (const start of later.start(graph, gating)) {
      for (const done of earlier.done(graph, gating))
        graph.link(start, done, { reason: isStored ? STORED : CONFIGURED, soft });
    }
  };
  for (const user of users) {
    const stored = new Set(user.first.stored);
    for (const block of new Set([...stored, ...user.first.configured])) {
      if (block === user.first.block) continue;
      for (const whole of blocks.inner.get(block)?.inner.values() ?? []) link(user, whole, stored.has(block));
    }
  }
}
