import {
  formatModuleInstance,
  formatResourceInstance,
  type ModuleInstance,
  type ModulePath,
  type ResourceInstance,
  type Target,
} from "@terrace/addrs";
import type { State } from "./state.ts";

/** A change of address. Both ends are of one kind, and relative to every instance of `module`. */
export interface Move {
  readonly module: ModulePath;
  readonly from: Target;
  readonly to: Target;
}

/** What a set of moves did to a state. */
export interface MoveResults {
  /** Where each moved instance was, by its new address. */
  readonly previous: Map<string, ResourceInstance>;
  /** Instances that stopped short because something else had the address that they wanted. */
  readonly blocked: { readonly address: ResourceInstance; readonly wanted: ResourceInstance }[];
}

const lastKey = (target: Target) => (target.kind === "resource" ? target.key : target.module.at(-1)?.key);

/** Without a key at either end, a move carries every instance along. With one, "no key" means the keyless instance. */
export const movesAllInstances = ({ from, to }: Move): boolean =>
  lastKey(from) === undefined && lastKey(to) === undefined;

function placeName(module: readonly string[], resource?: Pick<ResourceInstance, "mode" | "type" | "name">): string {
  return `${module.join(".")}${resource ? `:${resource.mode}.${resource.type}.${resource.name}` : ""}`;
}

const namesOf = (module: ModuleInstance): string[] => module.map((step) => step.name);

interface Hop {
  readonly address: ResourceInstance;
  /** The resource, module or instance that the hop needs to be vacant. */
  readonly claims: string;
}

const resourceClaim = (address: ResourceInstance): string =>
  `${formatResourceInstance({ ...address, key: undefined })}*`;

/** Where a move takes an address whose names are already known to match its `from`. */
function hop(move: Move, address: ResourceInstance): Hop | undefined {
  const { from, to } = move;
  const all = movesAllInstances(move);
  const base = address.module.slice(0, move.module.length);
  const rest = address.module.slice(base.length + from.module.length);
  const keyAt = (index: number) => address.module[base.length + index]?.key;
  const anyLastKey = all && from.kind === "module";
  const last = from.module.length - 1;
  if (from.module.some((step, index) => !(anyLastKey && index === last) && step.key !== keyAt(index))) return undefined;
  if (from.kind === "resource" && to.kind === "resource") {
    if (!all && from.key !== address.key) return undefined;
    const { mode, type, name } = to;
    const moved = { mode, type, name, module: [...base, ...to.module], key: all ? address.key : to.key };
    return { address: moved, claims: all ? resourceClaim(moved) : formatResourceInstance(moved) };
  }
  const steps = to.module.map((step, index) =>
    all && index === to.module.length - 1 ? { name: step.name, key: keyAt(last) } : step,
  );
  const module = [...base, ...steps];
  return { address: { ...address, module: [...module, ...rest] }, claims: formatModuleInstance(module) };
}

/** The moves whose `from` has an address's names, the most specific first. */
function candidates(index: ReadonlyMap<string, Move[]>, address: ResourceInstance): Move[] {
  const names = namesOf(address.module);
  const places = [placeName(names, address), ...names.map((_, cut) => placeName(names.slice(0, names.length - cut)))];
  return places.flatMap((place) => index.get(place) ?? []);
}

function indexByOrigin(moves: readonly Move[]): Map<string, Move[]> {
  const index = new Map<string, Move[]>();
  for (const move of moves) {
    const { from } = move;
    const place = placeName([...move.module, ...namesOf(from.module)], from.kind === "resource" ? from : undefined);
    const list = index.get(place) ?? [];
    index.set(place, list);
    if (movesAllInstances(move)) list.push(move);
    else list.unshift(move);
  }
  return index;
}

/**
 * Rewrites a state's addresses. Each instance follows its chain of moves as far as the way is free, and none is ever
 * overwritten. `implied` may give a new address to a resource that no move names, before its modules' moves.
 */
export function applyMoves(
  state: State,
  moves: readonly Move[],
  implied: (address: ResourceInstance) => ResourceInstance | undefined,
): MoveResults {
  const results: MoveResults = { previous: new Map(), blocked: [] };
  const index = indexByOrigin(moves);
  const occupied = new Set<string>();
  for (const [name, { address }] of moves.length > 0 ? state.instances : []) {
    occupied.add(name).add(resourceClaim(address)).add(formatModuleInstance(address.module));
  }

  const routeOf = (start: ResourceInstance): ResourceInstance[] => {
    const isNamed = index.size > 0 && index.has(placeName(namesOf(start.module), start));
    const guess = isNamed ? undefined : implied(start);
    const route = guess && !state.instances.has(formatResourceInstance(guess)) ? [start, guess] : [start];
    if (guess && route.length === 1) results.blocked.push({ address: start, wanted: guess });
    const used = new Set<Move>();
    for (let at = route.length - 1, address = route[at]; address; address = route[++at]) {
      for (const move of index.size > 0 ? candidates(index, address) : []) {
        const next = used.has(move) ? undefined : hop(move, address);
        if (!next) continue;
        used.add(move);
        if (occupied.has(next.claims)) results.blocked.push({ address, wanted: next.address });
        else route.push(next.address);
        break;
      }
    }
    return route;
  };

  // Sorted, so that the order of the state does not decide between two that want one address.
  const movers = Array.from(state.instances, ([name, instance]) => ({
    name,
    instance,
    route: routeOf(instance.address),
  }))
    .filter(({ route }) => route.length > 1)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, instance, route } of movers) {
    const wanted = route.at(-1) as ResourceInstance;
    const address = route.findLast((stop) => !state.instances.has(formatResourceInstance(stop))) ?? instance.address;
    if (address !== wanted) results.blocked.push({ address, wanted });
    if (address === instance.address) continue;
    state.remove(name);
    state.put({ ...instance, address });
    results.previous.set(formatResourceInstance(address), instance.address);
  }
  return results;
}
