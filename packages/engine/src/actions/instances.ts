import type { ActionInstance, InstanceKey } from "@terrace/addrs";
import type { ActionNode } from "../program/nodes.ts";
import type { Expansion, Frame, Instance } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { Call } from "./calls.ts";

export type ActionCall = Call<ActionNode>;

/** Each of a thousand triggers may pick one of a thousand instances. */
const indexes = new WeakMap<Expansion, Map<InstanceKey, Instance>>();

/** The instance of an expanded action that has a key, if there is one. */
export function actionWithKey(run: Run, node: ActionNode, frame: Frame, key: InstanceKey): ActionCall | undefined {
  const expansion = frame.expansions.get(node.key);
  if (!expansion || expansion.kind === "unknown") return undefined;
  const index = indexes.get(expansion) ?? new Map(expansion.instances.map((instance) => [instance.key, instance]));
  indexes.set(expansion, index);
  const instance = index.get(key);
  return instance && new Call(run, node, frame, instance);
}

export const addressOf = ({ node: { block }, scope }: ActionCall): ActionInstance => ({
  module: scope.frame.address,
  type: block.type,
  name: block.name,
  key: scope.instance.key,
});
