/**
 * Decides which actions a plan invokes. All of it is settled here, conditions and keys too, so an apply only works out
 * the arguments that were unknown, and invokes what the plan showed.
 */
import { formatKey, formatResourceInstance, type InstanceKey } from "@terrace/addrs";
import type { ActionTrigger, TriggerEvent } from "@terrace/config";
import { error } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import type { Action, ActionInvocation, ResourceChange } from "@terrace/plan";
import { withoutWriteOnly } from "@terrace/schema";
import { Numbers } from "@terrace/values";
import { callsOf } from "../actions/calls.ts";
import { triggerCondition } from "../actions/conditions.ts";
import { type ActionCall, actionWithKey, addressOf } from "../actions/instances.ts";
import type { ActionNode, TriggerNode } from "../program/nodes.ts";
import { expandBlock, type Site, sitesIn } from "../resources/sites.ts";
import type { InstanceScope } from "../run/scope.ts";
import type { Planner } from "./planner.ts";

const CREATION = ["before_create", "after_create"] as const;

/** Which half of a replacement comes first is not settled yet, so both kinds are "delete-then-create". */
const EVENTS: Partial<Record<Action, readonly TriggerEvent[]>> = {
  create: CREATION,
  "delete-then-create": CREATION,
  update: ["before_update", "after_update"],
};

/** Works out an action's arguments, and lets its provider object to them. Halts on an error. */
export async function planInvocation(call: ActionCall): Promise<ActionInvocation> {
  const config = await call.arguments();
  const { provider, config: providerConfig } = await call.connect();
  const { type, providerAddress } = call.node.block;
  if (!provider.invokeAction)
    call.refuse("Unsupported feature", `The provider ${providerAddress} cannot invoke actions.`);
  call.check(await provider.validateAction?.(type, config), config);
  call.check(await provider.planAction?.(type, config), config);
  return { address: addressOf(call), provider: providerConfig, config: withoutWriteOnly(call.schema, config) };
}

async function holds({ condition }: ActionTrigger, { scope }: Site): Promise<boolean> {
  if (!condition) return true;
  const value = await triggerCondition(condition, scope);
  if (value.kind !== "unknown") return value.kind === "bool" && value.value;
  const detail = "The plan must show whether the actions are invoked, but this is not known until apply.";
  return scope.run.report.halt(error("Condition must be known", detail, condition));
}

async function keyOf(expression: Expression | undefined, scope: InstanceScope): Promise<InstanceKey> {
  if (!expression) return undefined;
  const value = await scope.run.evaluate(expression, scope);
  const key =
    value.kind === "number" ? Numbers.toSafeInteger(value.value) : value.kind === "string" ? value.value : undefined;
  if (key !== undefined && value.marks === 0) return key;
  const detail = "An action's key must be a string or a whole number that is known in the plan, and is no secret.";
  return scope.run.report.halt(error("Invalid action expression", detail, expression));
}

/** The invocations that the changes of one plan trigger. */
export class Invocations {
  readonly #planner: Planner;
  /** By the action's address, as many changes may trigger one instance. */
  readonly #planned = new Map<string, Promise<ActionInvocation>>();
  /** By the address of the instance that triggers them. */
  readonly #triggered = new Map<string, ActionInvocation[]>();

  constructor(planner: Planner) {
    this.#planner = planner;
  }

  /** Finds a block's instances and the errors in their arguments. Under a filter, those of idle ones may lack what they read. */
  async expand(node: ActionNode): Promise<boolean> {
    const { run, settings } = this.#planner;
    if (!(await expandBlock(run, node))) return false;
    return settings.filtered || run.inParallel(callsOf(run, node), (call) => call.arguments(), node.block.range);
  }

  /** Call it once the resource's instances are planned. */
  trigger(node: TriggerNode): Promise<boolean> {
    const { run, changes } = this.#planner;
    const events = new Map<string, readonly TriggerEvent[] | undefined>();
    for (const { address, action, deposed } of changes.get(node.resource.address) ?? [])
      if (deposed === undefined) events.set(formatResourceInstance(address), EVENTS[action]);
    const sites = sitesIn(run, node.resource, run.framesOf(node.tree)).filter(({ name }) => events.get(name));
    return run.inParallel(
      sites,
      (site) => this.#fire(node, site, events.get(site.name) ?? []),
      node.resource.block.range,
    );
  }

  /** In the order of the changes. Nothing if there are none. */
  of(changes: readonly ResourceChange[]): ActionInvocation[] | undefined {
    if (this.#triggered.size === 0) return undefined;
    return changes.flatMap(
      ({ address, deposed }) => (deposed === undefined && this.#triggered.get(formatResourceInstance(address))) || [],
    );
  }

  async #fire(node: TriggerNode, site: Site, events: readonly TriggerEvent[]): Promise<void> {
    const invocations: ActionInvocation[] = [];
    for (const event of events) {
      for (const [block, trigger] of (node.resource.block.actionTriggers ?? []).entries()) {
        if (!trigger.events.includes(event) || !(await holds(trigger, site))) continue;
        for (const [position, reference] of trigger.actions.entries()) {
          const call = await this.#instanceFor(node, site, reference);
          const planned = this.#planned.get(call.name) ?? planInvocation(call);
          this.#planned.set(call.name, planned);
          invocations.push({ ...(await planned), trigger: { resource: site.address, event, block, position } });
        }
      }
    }
    if (invocations.length > 0) this.#triggered.set(site.name, invocations);
  }

  async #instanceFor(
    { actions }: TriggerNode,
    { scope, name }: Site,
    { block, key, range }: ActionTrigger["actions"][number],
  ): Promise<ActionCall> {
    const { run, deferrals, selection } = this.#planner;
    const refuse = (summary: string, detail: string): never =>
      run.report.halt({ ...error(summary, detail, range), address: name });
    const node = actions.get(block) as ActionNode;
    // No state remembers an invocation, so one that is left out of this plan would never be made.
    const waitsFor = deferrals.of(node)?.waitsFor;
    if (waitsFor !== undefined)
      refuse(
        "Action cannot be deferred",
        `${name} changes in this round, but its ${block} waits for ${waitsFor}. Apply what that needs first with -target, or name it in the resource's depends_on.`,
      );
    const excluded = run.program.dependenciesOf(node).find((needed) => selection.leavesOut?.(needed));
    if (excluded !== undefined)
      refuse(
        "Action needs an excluded resource",
        `${name} invokes ${block}, which needs ${excluded}. Exclude both, or neither.`,
      );
    const wanted = await keyOf(key, scope);
    const advice =
      node.block.repetition && wanted === undefined ? ` It uses ${node.block.repetition.kind}, so give a key.` : "";
    return (
      actionWithKey(run, node, scope.frame, wanted) ??
      refuse(
        "Reference to non-existent action instance",
        `There is no ${scope.frame.prefix}${block}${formatKey(wanted)}.${advice}`,
      )
    );
  }
}
