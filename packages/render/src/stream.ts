// How resources and actions are told of: to a person, and in Terraform's stream of JSON events.
import {
  formatActionInstance,
  formatKey,
  formatModuleInstance,
  formatResource,
  formatResourceInstance,
  type ResourceInstance,
} from "@terrace/addrs";
import type { ActionInvocation } from "@terrace/plan";
import { printable } from "./style.ts";

type Invocation = Pick<ActionInvocation, "address" | "trigger">;

/** An event of the stream, and its `@message`. */
export type StreamEvent = [message: string, event: { readonly type: string; readonly [field: string]: unknown }];

const impliedProvider = (type: string) => type.split("_", 1)[0];

/** A resource instance, as events of the stream name it. */
export const resourceFields = (address: ResourceInstance) => ({
  addr: formatResourceInstance(address),
  module: formatModuleInstance(address.module),
  resource: `${formatResource(address)}${formatKey(address.key)}`,
  implied_provider: impliedProvider(address.type),
  resource_type: address.type,
  resource_name: address.name,
  resource_key: address.key ?? null,
});

const actionFields = ({ address }: Invocation) => ({
  addr: formatActionInstance(address),
  module: formatModuleInstance(address.module),
  action: formatActionInstance({ ...address, module: [] }),
  implied_provider: impliedProvider(address.type),
  action_type: address.type,
  action_name: address.name,
  action_key: address.key ?? null,
});

/** `AfterCreate` for `after_create`. */
const eventName = (event: string): string => event.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());

/** Announces an invocation of a plan. */
export function plannedInvocationEvent(planned: Invocation): StreamEvent {
  const { trigger } = planned;
  const invocation = {
    action_addr: actionFields(planned),
    lifecycle_trigger: trigger && {
      triggering_resource: resourceFields(trigger.resource),
      triggering_event: eventName(trigger.event),
      action_trigger_block_index: trigger.block,
      actions_list_index: trigger.position,
    },
    invoke_trigger: trigger ? undefined : {},
  };
  return [
    `planned action invocation: ${invocation.action_addr.addr}`,
    { invocation, type: "planned_action_invocation" },
  ];
}

/** What `@terrace/project` tells of an invocation. */
interface ActionProgress {
  readonly type: "action_start" | "action_progress" | "action_complete" | "action_errored";
  readonly address: string;
  readonly invocation: Invocation;
  readonly message?: string;
}

/** An invocation's name for a person, which says what triggered it. */
export const invocationName = ({ address, invocation: { trigger } }: ActionProgress): string =>
  `${address} (triggered by ${trigger ? formatResourceInstance(trigger.resource) : "CLI"})`;

/** For a person. The cause of a failure is left to its diagnostic. */
export function actionLine(event: ActionProgress): string {
  const name = invocationName(event);
  if (event.type === "action_progress")
    return printable(`Action ${name}: ${event.message?.replaceAll("\r\n", "\n").trimEnd()}`);
  const word = { action_start: "started", action_complete: "complete", action_errored: "failed" }[event.type];
  return printable(`Action ${word}: ${name}`);
}

/** The same for the stream. */
export function actionEvent({ type, address, invocation, message }: ActionProgress): StreamEvent {
  const { trigger } = invocation;
  const hook = {
    action: actionFields(invocation),
    [type === "action_errored" ? "error" : "message"]: message,
    lifecycle: trigger && {
      resource: resourceFields(trigger.resource),
      trigger_index: trigger.block,
      actions_index: trigger.position,
      trigger_event: eventName(trigger.event),
    },
    invoke: trigger ? undefined : {},
  };
  const text = {
    action_start: `Action started: ${address}`,
    action_progress: `${address} - ${message}`,
    action_complete: `Action complete: ${address}`,
    action_errored: `Action errored: ${address} - ${message}`,
  }[type];
  return [trigger ? `${formatResourceInstance(trigger.resource)} (${trigger.block}): ${text}` : text, { hook, type }];
}
