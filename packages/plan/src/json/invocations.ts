import { formatActionInstance, formatResourceInstance } from "@terrace/addrs";
import type { TriggerEvent } from "@terrace/config";
import type { JsonInput } from "@terrace/values";
import type { ActionInvocation } from "../plan.ts";
import { knownPart, sensitiveMask, unknownMask } from "./values.ts";

/** What Terraform's JSON forms call each event. */
const EVENT_NAMES: Readonly<Record<TriggerEvent, string>> = {
  before_create: "BeforeCreate",
  after_create: "AfterCreate",
  before_update: "BeforeUpdate",
  after_update: "AfterUpdate",
};

export const invocationToJson = ({ address, provider, config, trigger }: ActionInvocation): JsonInput => ({
  address: formatActionInstance(address),
  type: address.type,
  name: address.name,
  config_values: knownPart(config),
  config_sensitive: sensitiveMask(config),
  config_unknown: unknownMask(config),
  provider_name: provider.provider,
  lifecycle_action_trigger: trigger && {
    triggering_resource_address: formatResourceInstance(trigger.resource),
    action_trigger_event: EVENT_NAMES[trigger.event],
    action_trigger_block_index: trigger.block,
    actions_list_index: trigger.position,
  },
  invoke_action_trigger: trigger ? undefined : {},
});
