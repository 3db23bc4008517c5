import { formatKey, formatResource, type ModulePath, type Target } from "@terrace/addrs";
import { Graph } from "@terrace/graph";
import { AddressTree, ANY_KEY, moduleSteps, RESOURCES, type Steps } from "./address-tree.ts";

/** A change of address. Both ends are of one kind, and relative to every instance of `module`. */
export interface Move {
  readonly module: ModulePath;
  readonly from: Target;
  readonly to: Target;
}

const lastKey = (target: Target) => (target.kind === "resource" ? target.key : target.module.at(-1)?.key);

/** Without a key at either end, a move carries every instance along. With one, "no key" means the keyless instance. */
export const movesAllInstances = ({ from, to }: Move): boolean =>
  lastKey(from) === undefined && lastKey(to) === undefined;

/** One end of a move. If it takes all instances it stops short of the last key, and so holds each of them. */
export function endSteps(move: Move, end: Target): Steps {
  const steps = [...move.module.flatMap((name) => [`module.${name}`, ANY_KEY]), ...moduleSteps(end.module)];
  if (end.kind === "resource") steps.push(RESOURCES, formatResource(end), formatKey(end.key));
  return movesAllInstances(move) ? steps.slice(0, -1) : steps;
}

/** Whether a move gives a module other keys and no other name. */
function onlyRekeys({ from, to }: Move): boolean {
  const names = ({ module }: Target): string => module.map(({ name }) => name).join(".");
  return from.kind === "module" && names(from) === names(to);
}

/**
 * Which moves must be made before which. A move waits for the one that ends where it begins. A move with an end inside
 * something that moves is made before that leaves, or after it arrives: whichever is the address that it names.
 * A cycle is a fault in the configuration.
 */
export function moveOrder<M extends Move>(moves: readonly M[]): Graph<M> {
  const graph = new Graph<M>();
  const [origins, destinations] = [new AddressTree<M>(), new AddressTree<M>()];
  for (const move of moves) {
    graph.add(move);
    origins.add(endSteps(move, move.from), move);
    destinations.add(endSteps(move, move.to), move);
  }
  const itemsOf = (branches: readonly AddressTree<M>[]): M[] => branches.flatMap(({ items }) => items);
  for (const move of moves) {
    const ends = [move.from, move.to].map((end) => endSteps(move, end));
    const around = (tree: AddressTree<M>): Set<M> =>
      new Set(ends.flatMap((steps) => [...tree.along(steps.slice(0, -1))].flatMap(itemsOf)));
    const follow = (later: M, earlier: M): void => {
      if (later !== earlier) graph.link(later, earlier, { reason: "must follow" });
    };
    for (const earlier of itemsOf(destinations.at(endSteps(move, move.from)))) follow(move, earlier);
    // A move written inside a module holds under both of its keys, so it is simply made after the keys have changed.
    for (const outer of around(origins)) {
      if (!onlyRekeys(outer) || outer.module.length >= move.module.length) follow(outer, move);
    }
    for (const outer of around(destinations)) follow(move, outer);
  }
  return graph;
}
