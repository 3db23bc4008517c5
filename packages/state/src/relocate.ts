import {
  compareResourceInstances,
  formatProviderConfig,
  formatResourceInstance,
  formatTarget,
  type ModuleInstance,
  type ResourceInstance,
  type Target,
  targetContains,
} from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { DiagnosticError, error } from "@terrace/diagnostics";
import type { State, StoredInstance, StoredObject } from "./state.ts";

/** Where one instance was, and where it is now. */
export interface Relocation {
  readonly from: ResourceInstance;
  readonly to: ResourceInstance;
}

const badTarget = (detail: string) => new DiagnosticError(error("Invalid target address", detail));

const isAt = (module: ModuleInstance, address: ResourceInstance): boolean =>
  module.every(({ name, key }, depth) => address.module[depth]?.name === name && address.module[depth].key === key);

/** The instances inside a module, a resource or an instance, in order. */
export const instancesIn = (state: State, target: Target): StoredInstance[] =>
  [...state.instances.values()]
    .filter(({ address }) => targetContains(target, address))
    .sort((a, b) => compareResourceInstances(a.address, b.address));

function moduleMoves(found: ResourceInstance[], from: ModuleInstance, to: Target, into: State) {
  if (to.kind !== "module") throw badTarget(`A module cannot be moved to the resource ${formatTarget(to)}.`);
  const exact = found.filter((address) => isAt(from, address));
  const last = to.module.at(-1);
  if (exact.length === 0 && last?.key !== undefined) {
    throw badTarget("The source is a module with several instances. Name one, or leave out the destination's key.");
  }
  const isTaken = ({ address }: StoredInstance) =>
    exact.length > 0
      ? isAt(to.module, address) && address.module.length === to.module.length
      : targetContains(to, address);
  if ([...into.instances.values()].some(isTaken)) throw badTarget(`The state already has ${formatTarget(to)}.`);
  return (exact.length > 0 ? exact : found).map((address): Relocation => {
    const key = exact.length > 0 ? last?.key : address.module[from.length - 1]?.key;
    const steps = to.module.map((step) => (step === last ? { name: step.name, key } : step));
    return { from: address, to: { ...address, module: [...steps, ...address.module.slice(from.length)] } };
  });
}

function resourceMoves(found: ResourceInstance[], from: ResourceInstance, to: Target, into: State): Relocation[] {
  const { module, mode, type, name, key } = to.kind === "module" ? { ...from, module: to.module } : to;
  const address = { module, mode, type, name, key };
  if (mode !== from.mode || type !== from.type) {
    const detail = `${formatResourceInstance(from)} cannot become ${formatResourceInstance(address)}, which is of another type.`;
    throw new DiagnosticError(error("Invalid state move request", detail));
  }
  const neighbours = instancesIn(into, { kind: "resource", ...address, key: undefined });
  if (from.key !== undefined || found.every((each) => each.key === undefined)) {
    return found.map((each) => ({ from: each, to: address }));
  }
  if (key !== undefined) throw badTarget("The source is a whole resource, so the destination cannot have a key.");
  if (neighbours.length > 0) throw badTarget(`The state already has ${formatResourceInstance(address)}.`);
  return found.map((each) => ({ from: each, to: { ...address, key: each.key } }));
}

/** The state file names one provider configuration for all the instances of a resource. */
function checkProviders(source: State, into: State, moves: readonly Relocation[]): void {
  const resourceOf = (address: ResourceInstance) => formatResourceInstance({ ...address, key: undefined });
  const providerOf = ({ provider }: StoredInstance) => formatProviderConfig({ ...provider, key: undefined });
  const providers = new Map([...into.instances.values()].map((each) => [resourceOf(each.address), providerOf(each)]));
  for (const { from, to } of moves) {
    const own = providerOf(source.instances.get(formatResourceInstance(from)) as StoredInstance);
    const theirs = providers.get(resourceOf(to)) ?? own;
    if (own !== theirs) throw badTarget(`${resourceOf(to)} uses ${theirs}, and the object to move uses ${own}.`);
  }
}

/** Makes dependencies follow a block to its new name, so that a destroy keeps its order. */
function followDependencies(state: State, renamed: ReadonlyMap<string, string>): void {
  const blocks = new Set([...state.instances.values()].map(({ address }) => blockOf(address)));
  const follow = (object: StoredObject): StoredObject => {
    if (!object.dependencies.some((block) => renamed.has(block))) return object;
    const kept = object.dependencies.filter((block) => !renamed.has(block) || blocks.has(block));
    const added = object.dependencies.flatMap((block) => renamed.get(block) ?? []);
    return { ...object, dependencies: [...new Set([...kept, ...added])].sort() };
  };
  for (const instance of [...state.instances.values()]) {
    const deposed = new Map([...instance.deposed].map(([key, object]) => [key, follow(object)]));
    state.put({ ...instance, current: instance.current && follow(instance.current), deposed });
  }
}

/**
 * Moves a module, a resource or an instance, within `source` or into another state, as `state mv` does. If it throws
 * a `DiagnosticError`, neither state has changed.
 */
export function relocate(source: State, from: Target, to: Target, into: State = source): Relocation[] {
  const found = instancesIn(source, from).map(({ address }) => address);
  if (found.length === 0) {
    throw new DiagnosticError(error("Invalid source address", `The state has nothing at ${formatTarget(from)}.`));
  }
  const moves =
    from.kind === "module" ? moduleMoves(found, from.module, to, into) : resourceMoves(found, from, to, into);
  const leaving = new Set(
    into === source && from.kind === "module" ? moves.map((move) => formatResourceInstance(move.from)) : [],
  );
  for (const move of moves) {
    const name = formatResourceInstance(move.to);
    if (into.instances.has(name) && !leaving.has(name)) throw badTarget(`The state already has ${name}.`);
  }
  checkProviders(source, into, moves);

  // Depending on a block that was there before could close a cycle.
  const known = new Set([...into.instances.values()].map(({ address }) => blockOf(address)));
  const renamed = new Map(moves.map((move) => [blockOf(move.from), blockOf(move.to)]));
  for (const [before, after] of renamed) if (known.has(after)) renamed.delete(before);
  const moved = moves.map((move) => {
    const name = formatResourceInstance(move.from);
    const instance = source.instances.get(name) as StoredInstance;
    source.remove(name);
    return { ...instance, address: move.to };
  });
  for (const instance of moved) into.put(instance);
  followDependencies(into, renamed);
  return moves;
}
