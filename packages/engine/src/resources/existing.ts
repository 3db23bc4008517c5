import { formatResourceInstance, type InstanceKey } from "@terrace/addrs";
import { impliedType } from "@terrace/schema";
import type { State, StoredInstance } from "@terrace/state";
import { Value, valueAt } from "@terrace/values";
import { groupBy } from "../grouping.ts";
import type { ResourceNode } from "../program/nodes.ts";
import { type Frame, keyText } from "../run/frame.ts";
import { storedValue } from "./objects.ts";

function collect(kind: "count" | "for_each", values: ReadonlyMap<InstanceKey, Value>, gap: Value): Value {
  if (kind === "for_each") return Value.object([...values].map(([key, value]) => [String(key), value]));
  let length = 0;
  for (const key of values.keys()) length = Math.max(length, Number(key) + 1);
  return Value.tuple(Array.from({ length }, (_, index) => values.get(index) ?? gap));
}

/** What tells which objects an operation leaves behind. */
export interface Holdings {
  /** The instances that a resource has in one module instance, by that address. */
  readonly byResource: ReadonlyMap<string, readonly StoredInstance[]>;
  /** It may have been refreshed since `byResource` was made. */
  readonly state: State;
  /**
   * What a key gives whose instance is wanted but will not exist. Where objects are to be made from it, it is absent,
   * which is an error, as no apply could make it known.
   */
  readonly missing: "absent" | "unknown";
  hasChange(name: string): boolean;
}

export const holdingsOf = (instances: Iterable<StoredInstance>, rest: Omit<Holdings, "byResource">): Holdings => ({
  ...rest,
  byResource: groupBy(instances, ({ address }) => formatResourceInstance({ ...address, key: undefined })),
});

/**
 * Where an operation does not make a block's instances match its configuration, references see the objects that there
 * are: without those that nothing creates, and with those that nothing deletes.
 */
export function showOnlyExisting(
  frame: Frame,
  node: ResourceNode,
  { byResource, state, hasChange, missing }: Holdings,
): void {
  const [expansion, whole] = [frame.expansions.get(node.key), frame.values.get(node.key)];
  if (node.block.mode === "ephemeral" || !expansion || !whole || frame.placeholder) return;
  const resource = `${frame.prefix}${node.key}`;
  const exists = (name: string): boolean => hasChange(name) || state.instances.get(name)?.current !== undefined;
  const { kind, instances } = expansion;
  const unknown = Value.unknown(node.schema && impliedType(node.schema.block));
  if (kind === "single" && !exists(resource)) frame.values.set(node.key, Value.unknown());
  if (kind !== "count" && kind !== "for_each") return;

  const [present, absent] = [new Map<InstanceKey, Value>(), new Map<InstanceKey, Value>()];
  for (const instance of instances) {
    const value = exists(`${resource}${keyText(instance)}`) && valueAt(whole, [instance.key ?? 0]);
    (value ? present : absent).set(instance.key, value || unknown);
  }
  for (const { address } of byResource.get(resource) ?? []) {
    const { key } = address;
    if (present.has(key) || absent.has(key) || typeof key !== (kind === "count" ? "number" : "string")) continue;
    const name = formatResourceInstance(address);
    const spared = hasChange(name) ? undefined : state.instances.get(name)?.current;
    if (spared) present.set(key, storedValue(node.schema, spared));
  }
  frame.values.set(node.key, collect(kind, present, unknown));
  if (absent.size > 0 && missing === "unknown")
    frame.byKey.set(node.key, collect(kind, new Map([...present, ...absent]), unknown));
}
