import type { Provider } from "@terrace/providers";
import { type Call, callsOf } from "../actions/calls.ts";
import { triggerCondition } from "../actions/conditions.ts";
import { listSettings } from "../actions/list-settings.ts";
import type { ActionNode, ListNode, TriggerNode } from "../program/nodes.ts";
import { expandBlock, sitesIn } from "../resources/sites.ts";
import type { Run } from "../run/run.ts";

async function validateCalls<N extends ActionNode | ListNode>(
  run: Run,
  node: N,
  validate: (call: Call<N>, provider: Provider) => Promise<void>,
): Promise<boolean> {
  if (!node.schema || !(await expandBlock(run, node))) return false;
  const work = async (call: Call<N>) =>
    validate(call, await run.environment.providers.shared(node.block.providerAddress));
  return run.inParallel(callsOf(run, node), work, node.block.range);
}

export const validateAction = (run: Run, node: ActionNode): Promise<boolean> =>
  validateCalls(run, node, async (call, provider) => {
    const config = await call.arguments();
    call.check(await provider.validateAction?.(node.block.type, config), config);
  });

export const validateList = (run: Run, node: ListNode): Promise<boolean> =>
  validateCalls(run, node, async (call, provider) => {
    const config = await call.arguments();
    call.check(await provider.validateList?.(node.block.type, { config, ...(await listSettings(call)) }), config);
  });

export const validateTriggers = (run: Run, { resource, tree }: TriggerNode): Promise<boolean> =>
  run.inParallel(sitesIn(run, resource, run.framesOf(tree)), async ({ scope }) => {
    for (const { condition } of resource.block.actionTriggers ?? [])
      if (condition) await triggerCondition(condition, scope);
  });
