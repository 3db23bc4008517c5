import {
  formatResourceBlock,
  formatResourceInstance,
  formatTarget,
  type InstanceKey,
  type ResourceInstance,
  type Target,
} from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { type ModuleTree, modulesOf } from "@terrace/config";
import { type Diagnostic, error, placeOf, type Range, warning } from "@terrace/diagnostics";
import { shortestCycles } from "@terrace/graph";
import { applyMoves, type Move, movesAllInstances, type State, type StoredObject } from "@terrace/state";
import { moveOrder } from "@terrace/state/internal";
import { type Filters, namedBy } from "../order/filters.ts";
import { inModule } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import type { Frame } from "../run/frame.ts";
import type { Run } from "../run/run.ts";

interface WrittenMove extends Move {
  readonly tree: ModuleTree;
  readonly range: Range;
}

const movesOf = (root: ModuleTree): WrittenMove[] =>
  modulesOf(root).flatMap((tree) => tree.module.moved.map((moved) => ({ ...moved, module: tree.path, tree })));

const endName = (move: WrittenMove, end: Target): string => inModule(move.tree, formatTarget(end));

/** Moving every instance and moving the keyless one are different things under one name. */
const endKey = (move: WrittenMove, end: Target): string => `${endName(move, end)}${movesAllInstances(move) ? "" : " "}`;

function ambiguities(moves: readonly WrittenMove[], same: "from" | "to"): Diagnostic[] {
  const other = same === "from" ? "to" : "from";
  const first = new Map<string, WrittenMove>();
  return moves.flatMap((move) => {
    const earlier = first.get(endKey(move, move[same])) ?? move;
    first.set(endKey(move, move[same]), earlier);
    if (endKey(earlier, earlier[other]) === endKey(move, move[other])) return [];
    const detail = `The block at ${placeOf(earlier.range)} also moves ${same} ${endName(move, move[same])}, but ${other} ${endName(earlier, earlier[other])}. Only one of them can hold.`;
    return [error("Ambiguous move statements", detail, move.range)];
  });
}

function loops(moves: readonly WrittenMove[]): Diagnostic[] {
  const describe = (move: WrittenMove): string => `${endName(move, move.from)} moves to ${endName(move, move.to)}`;
  const redundant = moves
    .filter((move) => endKey(move, move.from) === endKey(move, move.to))
    .map((move) => error("Redundant move statement", `${describe(move)}, which is where it already is.`, move.range));
  if (redundant.length > 0) return redundant;
  return shortestCycles(moveOrder(moves), describe).map((loop) => {
    const steps = loop.map(({ from }) => `  ${describe(from)} (${placeOf(from.range)})`).join("\n");
    const detail = `Each of these moves must follow the next, so none can come first:\n\n${steps}`;
    return error("Cyclic dependency in move statements", detail, loop[0]?.from.range);
  });
}

/** Adding or dropping `count` keeps the first instance. */
function impliedMove({ resources }: Program, address: ResourceInstance): ResourceInstance | undefined {
  if (address.key !== undefined && address.key !== 0) return undefined;
  const node = resources.get(blockOf(address));
  const kind = node?.block.repetition?.kind;
  if (!node || kind === "for_each") return undefined;
  const key = kind === "count" ? 0 : undefined;
  return key === address.key ? undefined : { ...address, key };
}

/** A call that changes from `count` to OpenTofu's `enabled` keeps its first instance, unless a `moved` block names it. */
function movesToEnabled(root: ModuleTree, written: readonly WrittenMove[]): Move[] {
  const pathOf = ({ module }: Move, end: Target): string =>
    [...module, ...end.module.map(({ name }) => name)].join(".");
  const named = new Set(
    written.flatMap((move) => (move.from.kind === "module" ? [pathOf(move, move.from), pathOf(move, move.to)] : [])),
  );
  return modulesOf(root).flatMap(({ call, path }): Move[] => {
    if (call?.repetition?.kind !== "enabled" || named.has(path.join("."))) return [];
    const end = (key: InstanceKey): Target => ({ kind: "module", module: [{ name: call.name, key }] });
    return [{ module: path.slice(0, -1), from: end(0), to: end(undefined) }];
  });
}

/** Objects name their dependencies as those were called when last applied. They need the new names to keep their order. */
export function renameDependencies(state: State, previous: ReadonlyMap<string, ResourceInstance>): void {
  const heirs = new Map<string, Set<string>>();
  for (const [name, from] of previous) {
    const [old, now] = [blockOf(from), blockOf(state.instances.get(name)?.address ?? from)];
    if (old !== now) heirs.set(old, (heirs.get(old) ?? new Set<string>()).add(now));
  }
  // The old name stays, as some of its instances may not have moved.
  const renamed = (object: StoredObject): StoredObject => {
    const added = object.dependencies.flatMap((block) => [...(heirs.get(block) ?? [])]);
    return added.length > 0
      ? { ...object, dependencies: [...new Set([...object.dependencies, ...added])].sort() }
      : object;
  };
  for (const instance of heirs.size > 0 ? [...state.instances.values()] : []) {
    const deposed = new Map([...instance.deposed].map(([key, object]) => [key, renamed(object)]));
    state.put({ ...instance, current: instance.current && renamed(instance.current), deposed });
  }
}

/** Applies the configuration's moves to a state. Gives where each moved instance was, by its new address. */
export function moveObjects(program: Program, state: State, { targets, excludes }: Filters) {
  const moves = movesOf(program.tree);
  const diagnostics = [...loops(moves), ...ambiguities(moves, "from"), ...ambiguities(moves, "to")];
  if (diagnostics.length > 0) return { previous: new Map<string, ResourceInstance>(), blocked: [], diagnostics };
  const { previous, blocked } = applyMoves(state, [...moves, ...movesToEnabled(program.tree, moves)], (address) =>
    impliedMove(program, address),
  );
  if (blocked.length > 0) {
    const lines = blocked.map(
      ({ address, wanted }) =>
        `  ${formatResourceInstance(address)} could not move to ${formatResourceInstance(wanted)}`,
    );
    const detail = `Other objects already have these addresses, so the objects stay where they are, and are destroyed unless the configuration still has them:\n\n${lines.join("\n")}`;
    diagnostics.push(warning("Unresolved resource instance address changes", detail));
  }
  const isLeftOut = (address: ResourceInstance): boolean =>
    targets.length > 0 ? !namedBy(targets, address) : namedBy(excludes, address);
  const ends = [...previous].flatMap(([name, from]) => [from, state.instances.get(name)?.address ?? from]);
  const leftOut = new Set(
    ends
      .filter((address) => address.mode === "managed" && isLeftOut(address))
      .map((address) => formatResourceInstance({ ...address, key: undefined })),
  );
  if (leftOut.size > 0) {
    const detail = `Moves cannot be made in part. Plan without -target and -exclude, or let them cover:\n\n${[...leftOut].map((name) => `  ${name}`).join("\n")}`;
    diagnostics.push(error("Moved resource instances excluded by targeting", detail));
  }
  return { previous, blocked, diagnostics };
}

function isDeclared(start: Frame, move: Move): boolean {
  const { from } = move;
  const all = movesAllInstances(move);
  const steps = from.kind === "module" ? from.module.slice(0, -1) : from.module;
  let frame: Frame | undefined = start;
  for (const { name, key } of steps) frame = frame?.calls.get(name)?.frames.get(key);
  if (!frame) return false;
  const has = (
    instances: readonly { key: InstanceKey; placeholder?: boolean | undefined }[] = [],
    key: InstanceKey,
  ): boolean => instances.some((instance) => instance.key === key && !instance.placeholder);
  if (from.kind === "resource") {
    const key = formatResourceBlock([], from);
    return all ? frame.expansions.has(key) : has(frame.expansions.get(key)?.instances, from.key);
  }
  const { name = "", key } = from.module.at(-1) ?? {};
  return all ? frame.calls.has(name) : has(frame.calls.get(name)?.expansion.instances, key);
}

/** Once the instances are known: nothing may be moved away from an address that the configuration still has. */
export function movedButDeclared(run: Run): Diagnostic[] {
  return movesOf(run.program.tree)
    .filter((move) => run.framesOf(move.tree).some((frame) => isDeclared(frame, move)))
    .map((move) => {
      const detail = `This block moves ${endName(move, move.from)} to ${endName(move, move.to)}, but the configuration still has the first. Rename it there too.`;
      return error("Moved object still exists", detail, move.range);
    });
}

/** Nothing may be both removed and declared. */
export function removedButDeclared({ tree: root, resources }: Program): Diagnostic[] {
  return modulesOf(root).flatMap((tree) =>
    tree.module.removed.flatMap(({ from, range }) => {
      const names = from.module.map(({ name }) => name);
      const declared =
        from.kind === "resource"
          ? resources.get(formatResourceBlock([...tree.path, ...names], from))?.block
          : names.reduce<ModuleTree | undefined>((at, name) => at?.children.get(name), tree)?.call;
      const detail = `The block at ${placeOf(range)} says that ${inModule(tree, formatTarget(from))} is removed, but it is still declared here.`;
      return declared ? [error(`Removed ${from.kind} still exists`, detail, declared.range)] : [];
    }),
  );
}
