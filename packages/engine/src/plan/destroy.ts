import { formatResourceInstance } from "@terrace/addrs";
import { withAncestors } from "@terrace/graph";
import type { Plan } from "@terrace/plan";
import type { State, StoredInstance } from "@terrace/state";
import { append, groupBy } from "../grouping.ts";
import { type Filters, namedBy, type Selection } from "../order/selection.ts";
import { blockOf, type Node } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import { leftoversOf, providerOfLeftover } from "./deletions.ts";

/** Whether an object depends, by the state, on a block that now depends on it. */
export function hasReversedDependency(program: Program, state: State): boolean {
  const needs = new Map<string, ReadonlySet<string>>();
  const needsOf = (block: string): ReadonlySet<string> => {
    const node = program.resources.get(block);
    if (!needs.has(block)) needs.set(block, new Set(node && program.dependenciesOf(node)));
    return needs.get(block) ?? new Set();
  };
  return [...state.instances.values()].some(({ address, current }) => {
    const block = current?.dependencies.length ? blockOf(address) : "";
    return current?.dependencies.some((dependency) => needsOf(dependency).has(block));
  });
}

/** Gives the objects that a normal plan leaves unchanged the dependencies that applying it would store. */
export function adoptSettledDependencies(state: State, normal: Plan): void {
  for (const { address, action } of normal.changes) {
    const name = formatResourceInstance(address);
    const [instance, settled] = [state.instances.get(name), normal.priorState.instances.get(name)?.current];
    if (action !== "no-op" || !instance?.current || !settled) continue;
    state.put({ ...instance, current: { ...instance.current, dependencies: settled.dependencies } });
  }
}

/** The blocks that each stored block depends on, by the state or by the configuration. */
function dependenciesByBlock(
  program: Program,
  stored: ReadonlyMap<string, readonly StoredInstance[]>,
): Map<string, Set<string>> {
  return new Map(
    [...stored].map(([block, instances]) => {
      const node = program.resources.get(block);
      const objects = instances.flatMap(({ current, deposed }) => [...(current ? [current] : []), ...deposed.values()]);
      return [
        block,
        new Set([
          ...(node ? program.dependenciesOf(node) : []),
          ...objects.flatMap(({ dependencies }) => dependencies),
        ]),
      ];
    }),
  );
}

/** The blocks reached from the starts. A start is included only if another block leads to it. */
function reachedFrom(starts: Iterable<string>, next: (block: string) => Iterable<string>): Set<string> {
  const reached = new Set<string>();
  const queue = new Set(starts);
  for (const block of queue) {
    for (const other of next(block)) {
      if (other !== block) reached.add(other);
      queue.add(other);
    }
  }
  return reached;
}

/** What a destroy takes: the targets with all that depends on them, or everything but the excluded and what they need. */
export function doomedInstances(program: Program, state: State, { targets, excludes }: Filters): StoredInstance[] {
  const all = [...state.instances.values()];
  if (targets.length + excludes.length === 0) return all;
  const dependencies = dependenciesByBlock(
    program,
    groupBy(all, ({ address }) => blockOf(address)),
  );
  const named = new Set(all.filter(({ address }) => namedBy([...targets, ...excludes], address)));
  const namedBlocks = [...named].map(({ address }) => blockOf(address));
  if (excludes.length > 0) {
    const needed = reachedFrom(namedBlocks, (block) => dependencies.get(block) ?? []);
    return all.filter((instance) => !named.has(instance) && !needed.has(blockOf(instance.address)));
  }
  const users = new Map<string, string[]>();
  for (const [user, blocks] of dependencies) for (const block of blocks) append(users, block, user);
  const dependent = reachedFrom(namedBlocks, (block) => users.get(block) ?? []);
  return all.filter((instance) => named.has(instance) || dependent.has(blockOf(instance.address)));
}

/** A destroy evaluates only the variables, and what its providers and `prevent_destroy` settings need. */
export function selectForDestroy(program: Program, doomed: readonly StoredInstance[]): Selection {
  const { graph, resources } = program;
  const starts = new Set<Node>(
    [...graph.nodes].filter(({ kind, tree }) => !tree.parent && (kind === "variable" || kind === "validation")),
  );
  for (const [block, instances] of groupBy(doomed, ({ address }) => blockOf(address))) {
    const node = resources.get(block);
    const protection = node?.block.preventDestroy;
    for (const { to, range } of node && protection ? graph.edgesFrom(node) : []) {
      if (
        range?.file === protection?.file &&
        range &&
        protection &&
        range.start >= protection.start &&
        range.end <= protection.end
      )
        starts.add(to);
    }
    const configs = instances
      .flatMap((instance) => (instance.address.mode === "managed" ? leftoversOf(instance, node, false) : []))
      .map((leftover) => providerOfLeftover(program, leftover));
    for (const config of new Set(configs)) {
      const provider = program.provider(config);
      if (provider) starts.add(provider);
    }
  }
  const kept = withAncestors(graph, starts);
  return { graph: graph.subgraph((node) => kept.has(node)), includes: () => true };
}
