/**
 * Keeps the dependencies in a plan's prior state up to date. They alone order deletions and decide what a targeted
 * destroy takes, because an object rests on what it was made with, whatever its block says today.
 *
 * An object that already matches its block takes the block's dependencies. One that has yet to change rests on its old
 * ones until then, and perhaps on the new ones too, so a refresh gives it both.
 */
import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { descendants } from "@terrace/graph";
import type { Action } from "@terrace/plan";
import type { State, StoredInstance } from "@terrace/state";
import { append } from "../grouping.ts";
import { select } from "../order/selection.ts";
import type { Node, ResourceNode } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import type { Start } from "./plan-mode.ts";
import type { Planner } from "./planner.ts";

const sameList = (a: readonly string[], b: readonly string[]): boolean =>
  a === b || (a.length === b.length && a.every((block, index) => block === b[index]));

/** A block's dependencies. Whatever waits for a whole module also depends on the objects whose blocks have left it. */
function configuredDependencies(
  program: Program,
  instances: Iterable<StoredInstance>,
): (node: Node) => readonly string[] {
  const removedByClose = new Map<Node, Set<string>>();
  for (const { address, current } of instances) {
    if (address.module.length === 0 || !current || program.resources.has(blockOf(address))) continue;
    const close = program.callAround(address)?.close;
    if (close) removedByClose.set(close, (removedByClose.get(close) ?? new Set<string>()).add(blockOf(address)));
  }
  const removed = new Map<Node, string[]>();
  for (const [close, blocks] of removedByClose) {
    for (const user of descendants(program.graph, [close])) for (const block of blocks) append(removed, user, block);
  }
  const lists = new Map(
    [...removed].map(([node, blocks]) => [node, [...program.dependenciesOf(node), ...blocks].sort()]),
  );
  return (node) => lists.get(node) ?? program.dependenciesOf(node);
}

/** Adds a block's dependencies to an object's, except any that the state has the other way round. */
function dependencyMerger(
  state: State,
): (node: ResourceNode, stored: readonly string[], configured: readonly string[]) => readonly string[] {
  let storedByBlock: Map<string, Set<string>> | undefined;
  const index = (): Map<string, Set<string>> => {
    const byBlock = new Map<string, Set<string>>();
    for (const { address, current } of state.instances.values()) {
      const blocks = byBlock.get(blockOf(address)) ?? new Set<string>();
      byBlock.set(blockOf(address), blocks);
      for (const block of current?.dependencies ?? []) blocks.add(block);
    }
    return byBlock;
  };
  return (node, stored, configured) => {
    if (sameList(stored, configured)) return stored;
    storedByBlock ??= index();
    const added = configured.filter((block) => !storedByBlock?.get(block)?.has(node.address));
    return [...new Set([...stored, ...added])].sort();
  };
}

function amend(
  state: State,
  instance: StoredInstance,
  dependencies: readonly string[],
  createBeforeDestroy: boolean,
): void {
  const { current } = instance;
  if (!current || (createBeforeDestroy === current.createBeforeDestroy && sameList(dependencies, current.dependencies)))
    return;
  state.put({ ...instance, current: { ...current, dependencies, createBeforeDestroy } });
}

/** Gives the wanted instances that a plan has looked at their dependencies, and their `create_before_destroy`. */
export function noteDependencies(
  { run: { program }, prior, stored, settings, selection }: Planner,
  seen: readonly { readonly address: ResourceInstance; readonly action?: Action }[],
): void {
  const existing = seen.filter(({ address, action }) => address.mode === "managed" && action !== "create");
  if (existing.length === 0) return;
  // What this plan's deletions force holds for this plan alone, so an object does not keep it.
  const createFirst = program.createFirstIn(selection.graph);
  const configured = configuredDependencies(program, [...stored.values()].flat());
  const merged = dependencyMerger(prior);
  // The unchanged go first, as what they no longer depend on may now depend on them.
  for (const isUnchanged of [true, false]) {
    for (const { address, action } of existing) {
      if ((action === "no-op") !== isUnchanged) continue;
      const [node, instance] = [
        program.resources.get(blockOf(address)),
        prior.instances.get(formatResourceInstance(address)),
      ];
      if (!node || !instance?.current) continue;
      const old = instance.current.dependencies;
      const now = isUnchanged ? configured(node) : settings.refresh ? merged(node, old, configured(node)) : old;
      amend(prior, instance, now, createFirst.has(node.address));
    }
  }
}

/**
 * Before a destroy, gives the objects the dependencies that a normal plan would. Only such a plan can tell an object that
 * still rests on its old dependencies from one that fits the new, so one is made if any differ.
 */
export async function updateDependencies({ program, prior, settings, normalPlan }: Start): Promise<void> {
  const configured = configuredDependencies(program, prior.instances.values());
  const { graph, includes } = select(program, settings, prior);
  const createFirst = program.createFirstIn(graph);
  const outdated: { instance: StoredInstance; node: ResourceNode }[] = [];
  for (const instance of prior.instances.values()) {
    const { address, current } = instance;
    const node = address.mode === "managed" ? program.resources.get(blockOf(address)) : undefined;
    if (!node || !current || !includes(address)) continue;
    const fits =
      sameList(current.dependencies, configured(node)) && current.createBeforeDestroy === createFirst.has(node.address);
    if (!fits) outdated.push({ instance, node });
  }
  if (outdated.length === 0) return;
  const normal = await normalPlan();
  const merged = dependencyMerger(normal.priorState);
  for (const { instance, node } of outdated) {
    const planned = normal.priorState.instances.get(formatResourceInstance(instance.address))?.current;
    if (!planned) continue;
    // Where everything goes, one dependency too many costs only time.
    const mayLackSome = normal.errored && !settings.filtered;
    const dependencies = mayLackSome ? merged(node, planned.dependencies, configured(node)) : planned.dependencies;
    amend(prior, instance, dependencies, planned.createBeforeDestroy);
  }
}
