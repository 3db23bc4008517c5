import { didYouMean, error } from "@terrace/diagnostics";
import type { ActionNode, ResourceNode, TriggerNode } from "./nodes.ts";
import type { UseCollector } from "./uses.ts";

/**
 * The node of a resource's `action_trigger` blocks. `actions` are those of its module, by their keys.
 *
 * The resource also depends on whatever its `before_` triggers read, as in Terraform. That edge is soft: an action that
 * reads its own resource is at fault only in a plan that would invoke it first, whose order then has the cycle.
 */
export function triggerNodeOf(
  resource: ResourceNode,
  actions: ReadonlyMap<string, ActionNode>,
  collect: UseCollector,
): TriggerNode {
  const { name, tree, block } = resource;
  const node: TriggerNode = { kind: "trigger", name, key: `triggers of ${name}`, tree, uses: [], resource, actions };
  const site = { tree, repetition: block.repetition?.kind };
  for (const trigger of block.actionTriggers ?? []) {
    const earlier = node.uses.length;
    collect.expression(node, site, trigger.condition);
    for (const { block: wanted, key, range } of trigger.actions) {
      collect.expression(node, site, key);
      const action = actions.get(wanted);
      if (action) node.uses.push({ kind: "node", node: action, reason: "invokes", range });
      else {
        const detail = `This module does not declare ${wanted}.${didYouMean(wanted, actions.keys())}`;
        collect.diagnostics.push(error("Reference to undeclared action", detail, range));
      }
    }
    if (trigger.events.some((event) => event.startsWith("before_")))
      for (const use of node.uses.slice(earlier)) resource.uses.push({ ...use, soft: true });
  }
  node.uses.push({ kind: "node", node: resource, reason: "follows" });
  return node;
}
