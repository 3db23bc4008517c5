/**
 * The last check before a plan is returned: every deletion in it must state a cause, and the cause must be true.
 *
 * It shares no code with the planner, on purpose. It reads the finished plan, the configuration with the keys that were
 * evaluated, and the state, and works out each answer again in the plainest way. A fault in targeting, in moves or in
 * ordering then shows as an error, and not as a lost object.
 */
import {
  formatModuleInstance,
  formatModulePath,
  formatResource,
  formatResourceBlock,
  formatResourceInstance,
  type InstanceKey,
  type ResourceInstance,
  type Target,
  targetContains,
} from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { modulesOf } from "@terrace/config";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { StoredInstance } from "@terrace/state";
import { append } from "../grouping.ts";
import type { Node } from "../program/nodes.ts";
import type { Expansion } from "../run/frame.ts";
import type { Run } from "../run/run.ts";

const pathOf = ({ module }: Pick<ResourceInstance, "module">): string[] => module.map(({ name }) => name);
const names = (targets: readonly Target[], address: ResourceInstance): boolean =>
  targets.some((target) => targetContains(target, address));

/** Whether a target names a block or a module around it, once all keys are left out. */
function namesBlock(target: Target, block: string): boolean {
  const path = pathOf(target);
  return target.kind === "module"
    ? block.startsWith(`${formatModulePath(path)}.`)
    : block === formatResourceBlock(path, target);
}

/** The names by which others depend on an instance: its block, and to those of its own module, that block there. */
const handlesOf = ({ address }: StoredInstance): string[] => [
  blockOf(address),
  `${blockOf(address)} in ${formatModuleInstance(address.module)}`,
];

function needsOf({ address, current }: StoredInstance): string[] {
  const prefix = blockOf(address).slice(0, -formatResource(address).length);
  const isOwn = (block: string): boolean => block.startsWith(prefix) && !block.startsWith("module.", prefix.length);
  return (current?.dependencies ?? []).map((block) =>
    isOwn(block) ? `${block} in ${formatModuleInstance(address.module)}` : block,
  );
}

type Handles = (instance: StoredInstance) => string[];

/** The named instances, and each that has a handle by `arrive` that one of those has by `leave`, and so on. */
function closure(
  all: readonly StoredInstance[],
  targets: readonly Target[],
  leave: Handles,
  arrive: Handles,
): Set<string> {
  const byHandle = new Map<string, StoredInstance[]>();
  for (const instance of all) for (const handle of arrive(instance)) append(byHandle, handle, instance);
  const reached = new Set(all.filter(({ address }) => names(targets, address)));
  for (const instance of reached) {
    for (const handle of leave(instance)) {
      for (const next of byHandle.get(handle) ?? []) reached.add(next);
      byHandle.delete(handle);
    }
  }
  return new Set(Array.from(reached, ({ address }) => formatResourceInstance(address)));
}

/** Each method gives what is wrong with a deletion, if anything is. */
class Guard {
  readonly #run: Run;
  readonly #plan: Plan;
  readonly #stored: ReadonlyMap<string, StoredInstance>;
  readonly #kept = new Set<string>();
  readonly #keys = new Map<Expansion, ReadonlySet<InstanceKey>>();
  readonly #needs = new Map<string, ReadonlySet<Node>>();
  #inClosure: ReadonlySet<string> | undefined;
  #changed: ReadonlySet<string> | undefined;

  constructor(run: Run, plan: Plan, stored: ReadonlyMap<string, StoredInstance>) {
    this.#run = run;
    this.#plan = plan;
    this.#stored = stored;
    for (const { path, module } of modulesOf(run.program.tree)) {
      for (const { from } of module.removed.filter(({ destroy }) => !destroy)) {
        const whole = [...path, ...pathOf(from)];
        this.#kept.add(from.kind === "module" ? formatModulePath(whole) : formatResourceBlock(whole, from));
      }
    }
  }

  faultOf(change: ResourceChange): string | undefined {
    const { address, deposed, action } = change;
    const { mode, priorState, targets, excludes } = this.#plan;
    const instance = priorState.instances.get(formatResourceInstance(address));
    if (!(deposed === undefined ? instance?.current : instance?.deposed.has(deposed)))
      return "the state has no such object";
    if (mode === "refresh-only") return "the plan is only to refresh";
    if (mode === "destroy" && action !== "delete") return "a destroy replaces nothing";
    return (
      (mode === "normal" ? this.#inConfiguration(change, instance?.current?.tainted === true) : undefined) ??
      (targets.length > 0 && !names(targets, address) ? this.#underTargets(change) : undefined) ??
      (excludes.length > 0 ? this.#underExcludes(change) : undefined)
    );
  }

  #inConfiguration(change: ResourceChange, isTainted: boolean): string | undefined {
    const { address, reason, replacePaths } = change;
    const node = this.#run.program.resources.get(blockOf(address));
    const around =
      this.#kept.size > 0 ? pathOf(address).map((_, index, path) => formatModulePath(path.slice(0, index + 1))) : [];
    if ([blockOf(address), ...around].some((name) => this.#kept.has(name)))
      return "a removed block says destroy = false";
    if (change.deposed !== undefined) return undefined;
    if (change.action === "delete") {
      if (!reason?.startsWith("delete_because")) return "no reason is given";
      return !node || this.#isUnwanted(address) ? undefined : "the configuration may still have it";
    }
    const name = formatResourceInstance(address);
    const holds =
      (reason === "replace_because_tainted" && isTainted) ||
      (reason === "replace_by_request" && this.#plan.replace.some((one) => formatResourceInstance(one) === name)) ||
      (reason === "replace_by_triggers" && Boolean(node?.block.replaceTriggeredBy.length)) ||
      (reason === "replace_because_cannot_update" && replacePaths.length > 0);
    return holds ? undefined : "nothing calls for its replacement";
  }

  /** Whether keys that were evaluated, and are known, leave out the instance or a module instance around it. */
  #isUnwanted(address: ResourceInstance): boolean {
    let frame = this.#run.root;
    for (const { name, key } of address.module) {
      const call = frame.calls.get(name);
      if (!call || call.expansion.kind === "unknown") return false;
      const next = call.frames.get(key);
      if (!next) return true;
      frame = next;
    }
    const expansion = frame.expansions.get(formatResource(address));
    if (!expansion || expansion.kind === "unknown") return false;
    const keys = this.#keys.get(expansion) ?? new Set(expansion.instances.map(({ key }) => key));
    this.#keys.set(expansion, keys);
    return !keys.has(address.key);
  }

  #underTargets({ address, deposed, reachedFrom }: ResourceChange): string | undefined {
    if (reachedFrom === undefined) return "no target names it or takes it in";
    if (this.#plan.mode !== "destroy" && deposed === undefined) {
      const { program } = this.#run;
      const subject = program.resources.get(blockOf(address)) ?? program.callAround(address)?.close;
      return subject && this.#neededBy(reachedFrom).has(subject)
        ? undefined
        : `${reachedFrom} is not a target that needs it`;
    }
    this.#inClosure ??= closure([...this.#stored.values()], this.#plan.targets, handlesOf, needsOf);
    const [own, leader] = [formatResourceInstance(address), reachedFrom].map((name) => this.#stored.get(name));
    const depends = own && leader && handlesOf(leader).some((handle) => needsOf(own).includes(handle));
    if (!depends) return `the state does not say that it depends on ${reachedFrom}`;
    return this.#inClosure.has(reachedFrom) ? undefined : `${reachedFrom} does not depend on any target`;
  }

  /** All that a targeted block needs, or that an object needs which is targeted or has a change of its own. */
  #neededBy(name: string): ReadonlySet<Node> {
    const known = this.#needs.get(name);
    if (known) return known;
    const { program } = this.#run;
    const { targets, changes } = this.#plan;
    this.#changed ??= new Set(changes.map(({ address }) => formatResourceInstance(address)));
    const starts: (Node | undefined)[] = [];
    if (targets.some((target) => namesBlock(target, name))) {
      const imports = program.imports.filter(({ targetBlock }) => targetBlock === name);
      starts.push(program.resources.get(name), ...imports, ...imports.map((node) => program.importProviders.get(node)));
    }
    const instance = this.#stored.get(name);
    if (instance && (names(targets, instance.address) || this.#changed.has(name)))
      starts.push(program.provider(instance.provider), program.callAround(instance.address)?.expand);
    const needs = new Set(starts.filter((node) => node !== undefined));
    for (const node of needs) {
      for (const { to } of program.graph.edgesFrom(node)) needs.add(to);
      if (node.kind === "resource" && node.trigger) needs.add(node.trigger);
    }
    this.#needs.set(name, needs);
    return needs;
  }

  #underExcludes({ address, deposed }: ResourceChange): string | undefined {
    const { excludes, mode } = this.#plan;
    if (names(excludes, address)) return "it is excluded";
    if (mode === "destroy") {
      this.#inClosure ??= closure([...this.#stored.values()], excludes, needsOf, handlesOf);
      return this.#inClosure.has(formatResourceInstance(address)) ? "something excluded depends on it" : undefined;
    }
    const { program } = this.#run;
    const node =
      deposed === undefined
        ? (program.resources.get(blockOf(address)) ?? program.callAround(address)?.expand)
        : undefined;
    const needed =
      node && program.dependenciesOf(node).find((block) => excludes.some((target) => namesBlock(target, block)));
    return needed && `it needs ${needed}, which is excluded`;
  }
}

/**
 * An error for each deletion or replacement whose cause is missing or untrue. `run` is the walk that made the plan, and
 * `stored` the state's instances after the moves and before the refresh.
 */
export function unexplainedDeletions(run: Run, plan: Plan, stored: ReadonlyMap<string, StoredInstance>): Diagnostic[] {
  const deletions = plan.changes.filter(({ action }) => action.includes("delete"));
  const guard = deletions.length > 0 ? new Guard(run, plan, stored) : undefined;
  return deletions.flatMap((change) => {
    const fault = guard?.faultOf(change);
    if (!fault) return [];
    const address = formatResourceInstance(change.address);
    const detail = `The plan would delete ${change.deposed === undefined ? "" : "a deposed object of "}${address}, but ${fault}. This is a bug in Terrace, so no plan was made and nothing was changed.`;
    return [{ ...error("Deletion without a cause", detail), address }];
  });
}
