import { Graph } from "@terrace/graph";
import { type Gating, linkDependencies } from "@terrace/graph/internal";
import type { StoredInstance } from "@terrace/state";
import type { Program } from "../program/program.ts";
import { type Filters, namedBy } from "./filters.ts";
import { instanceCrossings, placeOfInstance } from "./places.ts";

/** Each instance that was reached, with the one that led to it. None leads to those at which the search began. */
export type Reached = Map<StoredInstance, StoredInstance | undefined>;

type Stop = StoredInstance | symbol;

/** The order in which the instances would be deleted: each waits for those that depend on it. */
function deletionOrder(
  instances: readonly StoredInstance[],
  dependenciesOf: (instance: StoredInstance) => readonly string[],
  crossesInstances?: Gating<Stop>["crossesInstances"],
): Graph<Stop> {
  const graph = new Graph<Stop>();
  const operations = instances.map((instance) => ({
    ...placeOfInstance(instance.address),
    node: instance,
    step: "early-delete" as const,
    providers: [],
    stored: dependenciesOf(instance),
    configured: [],
  }));
  // A search names the nearest instance that led to another, which more gates on the way would blur.
  linkDependencies<Stop>(graph, operations, { gate: Symbol, crossesInstances, mostUnbundled: Infinity });
  return graph;
}

function search(starts: readonly StoredInstance[], next: (stop: Stop) => readonly Stop[]): Reached {
  const ledBy = new Map<Stop, StoredInstance | undefined>(starts.map((start) => [start, undefined]));
  const reached: Reached = new Map();
  for (const [stop, leader] of ledBy) {
    if (typeof stop !== "symbol") reached.set(stop, leader);
    for (const other of next(stop)) if (!ledBy.has(other)) ledBy.set(other, typeof stop === "symbol" ? leader : stop);
  }
  return reached;
}

/**
 * The targeted instances, and those whose current objects depend on them by the state. A reference that was written
 * but never applied does not count. Nor does a doubt: what only might depend on a target is not deleted for it.
 */
function withUsers(instances: readonly StoredInstance[], starts: readonly StoredInstance[]): Reached {
  const graph = deletionOrder(instances, ({ current }) => current?.dependencies ?? []);
  return search(starts, (stop) => graph.edgesFrom(stop).map(({ to }) => to));
}

/** The excluded instances, and all that any of their objects may depend on. */
function withUsed(program: Program, instances: readonly StoredInstance[], starts: readonly StoredInstance[]): Reached {
  const dependenciesOf = ({ current, deposed }: StoredInstance): readonly string[] =>
    deposed.size === 0 && current
      ? current.dependencies
      : [current, ...deposed.values()].flatMap((object) => object?.dependencies ?? []);
  const graph = deletionOrder(instances, dependenciesOf, instanceCrossings(program));
  return search(starts, (stop) => graph.edgesTo(stop).map(({ from }) => from));
}

/**
 * Of instances that are all due to be deleted, those that the filters let go: the targets with all that depends on
 * them, or everything but the excluded and what they need.
 */
export function doomedAmong(program: Program, instances: readonly StoredInstance[], filters: Filters): Reached {
  const { targets, excludes } = filters;
  const named = instances.filter(({ address }) => namedBy(targets, address) || namedBy(excludes, address));
  if (targets.length > 0) return withUsers(instances, named);
  const spared = named.length > 0 ? withUsed(program, instances, named) : undefined;
  return new Map(instances.filter((instance) => !spared?.has(instance)).map((instance) => [instance, undefined]));
}
