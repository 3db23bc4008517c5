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
 * The size is three edges for each operation, and at most one for each dependency that a span has. A state lists indirect
 * dependencies too, so a chain of blocks has quadratically many: a span with a long list reaches it through `RangeGates`.
 */
import { cyclicComponents } from "./cycles.ts";
import { compareNames, Graph } from "./graph.ts";
import { RangeGates } from "./range-gates.ts";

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
  /** The longest list of dependencies that gets an edge for each. */
  readonly mostUnbundled?: number | undefined;
  /** Whether a block may use another of its module in a different instance of that module. By default it cannot. */
  readonly crossesInstances?: ((user: string, used: string) => boolean) | undefined;
}

export const STORED = "is ordered by the state after";
const CONFIGURED = "is ordered by the configuration after";
const IN_SPAN = { reason: "is ordered with" };
/** Up to this many dependencies, an edge for each is the cheaper. */
const FEW_DEPENDENCIES = 32;

class Span<N> {
  readonly operations: InstanceOperation<N>[] = [];
  readonly providers = new Set<N>();
  /** Its place in the row of `bundler`. */
  position = 0;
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

const inside = <N>(spans: readonly Span<N>[]): Span<N>[] => spans.flatMap(({ inner }) => [...inner.values()]);

function lacksAny<N>(wanted: ReadonlySet<N>, among: ReadonlySet<N>): boolean {
  for (const one of wanted) if (!among.has(one)) return true;
  return false;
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
  // Where lists are whole, a block's is longer than those of all that it depends on, which rules a circle out.
  const longest = new Map<string, number>();
  for (const one of deleted) longest.set(one.block, Math.max(longest.get(one.block) ?? 0, one.stored.length));
  if (deleted.every((user) => user.stored.every((block) => (longest.get(block) ?? -1) < user.stored.length)))
    return new Map();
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

/** The positions of the spans that one user is ordered against, by which of the two goes first. */
type Neighbours = Record<"user" | "used", number[]>;

/** Gives the way to link a user with many spans at once, which it names by their `position`. */
function bundler<N>(graph: Graph<N>, wholes: readonly Span<N>[], gate: (name: string) => N) {
  // What one user depends on then tends to lie in a run: in a chain, it is all that has a shorter list.
  const inOrder = (spans: readonly Span<N>[], groupOf: (one: InstanceOperation<N>) => string): Span<N>[] =>
    spans.toSorted(
      ({ first: a }, { first: b }) =>
        compareNames(groupOf(a), groupOf(b)) ||
        a.stored.length + a.configured.length - b.stored.length - b.configured.length,
    );
  const row = [
    ...inOrder(wholes, ({ step }) => step),
    ...inOrder(inside(wholes), ({ step, moduleInstance }) => step + moduleInstance),
  ];
  for (const [position, span] of row.entries()) span.position = position;
  const gatesAt = (end: "start" | "done"): RangeGates<N> =>
    new RangeGates(
      (position) => row[position]?.[end](graph, { gate })[0] as N,
      (parts) => {
        const both = gate("a group of dependencies");
        for (const part of parts) end === "start" ? graph.link(part, both, IN_SPAN) : graph.link(both, part, IN_SPAN);
        return both;
      },
    );
  const [starts, dones] = [gatesAt("start"), gatesAt("done")];
  return (user: Span<N>, { user: later, used: earlier }: Neighbours, reason: string): void => {
    for (const start of starts.covering(later)) graph.link(start, user.done(graph, { gate })[0] as N, { reason });
    for (const done of dones.covering(earlier)) graph.link(user.start(graph, { gate })[0] as N, done, { reason });
  };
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
  const wholes = inside(inside([blocks]));
  const users = inside(inside(wholes));
  const knots = storedKnots(users);

  const link = (user: Span<N>, whole: Span<N>, isStored: boolean, bundled: Neighbours | undefined): void => {
    const { block, step, module, moduleInstance } = user.first;
    const other = whole.first;
    const first = firstOf(step, other.step);
    if (!first) return;
    const isLocal = other.module === module && !gating.crossesInstances?.(block, other.block);
    const used = isLocal ? whole.inner.get(moduleInstance) : whole;
    if (!used) return;
    const bothDelete = step !== "change" && other.step !== "change";
    // A provider may be configured from the very object that a deletion would have to precede.
    const acrossProviders = step !== "change" && lacksAny(user.providers, used.providers);
    const soft = acrossProviders || (bothDelete && (!isStored || knots.get(other.block)?.has(block)));
    // An edge that may have to give way does so alone.
    if (bundled && !soft) return void bundled[first].push(used.position);
    const [earlier, later] = first === "user" ? [user, used] : [used, user];
    for (const start of later.start(graph, gating)) {
      for (const done of earlier.done(graph, gating))
        graph.link(start, done, { reason: isStored ? STORED : CONFIGURED, soft });
    }
  };
  let linkBundle: ReturnType<typeof bundler<N>> | undefined;
  const linkAll = (user: Span<N>, used: ReadonlySet<string>, isStored: boolean): void => {
    const { gate } = gating;
    const bundled = gate && used.size > (gating.mostUnbundled ?? FEW_DEPENDENCIES) ? { user: [], used: [] } : undefined;
    if (gate && bundled) linkBundle ??= bundler(graph, wholes, gate);
    for (const block of used) {
      const steps = block === user.first.block ? undefined : blocks.inner.get(block)?.inner;
      if (steps) for (const whole of steps.values()) link(user, whole, isStored, bundled);
    }
    if (bundled) linkBundle?.(user, bundled, isStored ? STORED : CONFIGURED);
  };
  for (const user of users) {
    const stored = new Set(user.first.stored);
    linkAll(user, stored, true);
    linkAll(user, new Set(user.first.configured.filter((block) => !stored.has(block))), false);
  }
}
