import { formatModuleInstance, formatResourceInstance, type InstanceKey } from "@terrace/addrs";
import type { State, StoredInstance } from "@terrace/state";
import { Value, valueAt } from "@terrace/values";
import { groupBy } from "../grouping.ts";
import type { ResourceNode } from "../program/nodes.ts";
import { keyText } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { storedValue } from "./objects.ts";
import type { Site } from "./sites.ts";

function collect(kind: "count" | "for_each", values: ReadonlyMap<InstanceKey, Value>): Value {
  if (kind === "for_each") return Value.object([...values].map(([key, value]) => [String(key), value]));
  let length = 0;
  for (const key of values.keys()) length = Math.max(length, Number(key) + 1);
  return Value.tuple(Array.from({ length }, (_, index) => values.get(index) ?? Value.unknown()));
}

/** What tells which of a block's objects an operation leaves behind. */
export interface Holdings {
  /** After the refresh. */
  readonly state: State;
  /** The block's instances in the state, perhaps from before the refresh. */
  readonly stored: readonly StoredInstance[];
  hasChange(name: string): boolean;
}

/**
 * Where an operation does not make a block's instances match its configuration, references see the objects that there
 * are: without those that nothing creates, and with those that nothing deletes.
 */
export function showOnlyExisting(
  run: Run,
  node: ResourceNode,
  sites: readonly Site[],
  { state, stored, hasChange }: Holdings,
): void {
  if (node.block.mode === "ephemeral") return;
  const exists = (name: string): boolean => hasChange(name) || state.instances.get(name)?.current !== undefined;
  const wanted = new Set(sites.map(({ name }) => name));
  const spared = stored
    .map(({ address }) => formatResourceInstance(address))
    .flatMap((name) => (wanted.has(name) || hasChange(name) ? [] : (state.instances.get(name) ?? [])));
  const sparedByModule = groupBy(spared, ({ address }) => formatModuleInstance(address.module));
  for (const frame of run.framesOf(node.tree)) {
    const [expansion, whole] = [frame.expansions.get(node.key), frame.values.get(node.key)];
    if (!expansion || !whole || frame.placeholder) continue;
    const { kind, instances } = expansion;
    if (kind === "single" && !exists(`${frame.prefix}${node.key}`)) frame.values.set(node.key, Value.unknown());
    if (kind !== "count" && kind !== "for_each") continue;

    const present = new Map<InstanceKey, Value>();
    for (const { address, current } of sparedByModule.get(formatModuleInstance(frame.address)) ?? []) {
      if (current && typeof address.key === (kind === "count" ? "number" : "string"))
        present.set(address.key, storedValue(node.schema, current));
    }
    const absent = new Map<InstanceKey, Value>();
    for (const instance of instances) {
      const value = exists(`${frame.prefix}${node.key}${keyText(instance)}`) && valueAt(whole, [instance.key ?? 0]);
      (value ? present : absent).set(instance.key, value || Value.unknown());
    }
    frame.values.set(node.key, collect(kind, present));
    if (absent.size > 0) frame.byKey.set(node.key, collect(kind, new Map([...present, ...absent])));
  }
}
