import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { topologicalOrder } from "@terrace/graph";
import { AddressTree, instanceSteps, type Steps } from "./address-tree.ts";
import { endSteps, type Move, moveOrder, movesAllInstances } from "./move-order.ts";
import type { State, StoredInstance } from "./state.ts";

/** What a set of moves did to a state. */
export interface MoveResults {
  /** Where each moved instance was, by its new address. */
  readonly previous: Map<string, ResourceInstance>;
  /** Instances that stopped short because something else had the address that they wanted. */
  readonly blocked: { readonly address: ResourceInstance; readonly wanted: ResourceInstance }[];
}

/** Where a move takes an address that its `from` holds. */
function destinationOf(move: Move, address: ResourceInstance): ResourceInstance {
  const { from, to } = move;
  const all = movesAllInstances(move);
  const base = address.module.slice(0, move.module.length);
  if (to.kind === "resource") {
    const { mode, type, name } = to;
    return { mode, type, name, module: [...base, ...to.module], key: all ? address.key : to.key };
  }
  const [moved, ...rest] = address.module.slice(base.length + from.module.length - 1);
  const last = to.module.length - 1;
  const steps = to.module.map((step, index) => (all && index === last ? { name: step.name, key: moved?.key } : step));
  return { ...address, module: [...base, ...steps, ...rest] };
}

/** What a move needs to be vacant around a destination: the instance, its resource, or its module instance. */
function claimOf(move: Move, destination: ResourceInstance): Steps {
  const steps = instanceSteps(destination);
  return move.to.kind === "module" ? steps.slice(0, -2) : movesAllInstances(move) ? steps.slice(0, -1) : steps;
}

function relocate(state: State, { previous }: MoveResults, instance: StoredInstance, address: ResourceInstance) {
  const name = formatResourceInstance(instance.address);
  const moved = { ...instance, address };
  state.remove(name);
  state.put(moved);
  const origin = previous.get(name) ?? instance.address;
  previous.delete(name);
  const now = formatResourceInstance(address);
  if (now !== formatResourceInstance(origin)) previous.set(now, origin);
  return moved;
}

function makeImpliedMoves(
  state: State,
  results: MoveResults,
  moves: readonly Move[],
  implied: (address: ResourceInstance) => ResourceInstance | undefined,
): void {
  const named = new AddressTree<Move>();
  for (const move of moves.filter(({ from }) => from.kind === "resource")) {
    for (const end of [move.from, move.to]) named.add(endSteps(move, end), move);
  }
  for (const instance of [...state.instances.values()]) {
    const { address } = instance;
    const wanted = implied(address);
    if (!wanted || named.at(instanceSteps(address).slice(0, -1)).length > 0) continue;
    if (state.instances.has(formatResourceInstance(wanted))) results.blocked.push({ address, wanted });
    else relocate(state, results, instance, wanted);
  }
}

function makeMove(state: State, results: MoveResults, tree: AddressTree<StoredInstance>, move: Move): void {
  const hops = tree
    .at(endSteps(move, move.from))
    .flatMap((branch) => branch.all)
    .map((instance) => ({ instance, address: instance.address, wanted: destinationOf(move, instance.address) }));
  // All is judged before anything moves, so that a resource's first instance does not block its others.
  const free = new Set(hops.filter(({ wanted }) => tree.at(claimOf(move, wanted)).length === 0));
  for (const hop of hops) {
    const { instance, address, wanted } = hop;
    if (free.has(hop)) {
      tree.clear(instanceSteps(address));
      tree.add(instanceSteps(wanted), relocate(state, results, instance, wanted));
    } else results.blocked.push({ address, wanted });
  }
}

/**
 * Rewrites a state's addresses, one move at a time. An instance whose way is taken stays where it is for that move, and
 * none is ever overwritten. `implied` may give a new address to an instance of a resource that no move names, before
 * its modules' moves. Moves that wait for each other in a circle are made last, in the order given.
 */
export function applyMoves(
  state: State,
  moves: readonly Move[],
  implied: (address: ResourceInstance) => ResourceInstance | undefined,
): MoveResults {
  const results: MoveResults = { previous: new Map(), blocked: [] };
  makeImpliedMoves(state, results, moves, implied);
  if (moves.length === 0) return results;
  const tree = new AddressTree<StoredInstance>();
  for (const instance of state.instances.values()) tree.add(instanceSteps(instance.address), instance);
  for (const move of new Set([...topologicalOrder(moveOrder(moves)), ...moves])) makeMove(state, results, tree, move);
  return results;
}
