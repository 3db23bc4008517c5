import type { InstanceKey, ModuleInstance, ProviderConfig, ResourceInstance, ResourceMode } from "@terrace/addrs";
import type { State } from "@terrace/state";
import type { Value } from "@terrace/values";
import type { Plan, ResourceChange } from "../plan.ts";
import { readValues, type ValueRef, ValueWriter } from "./value-table.ts";

type SavedAddress = readonly [module: number, mode: ResourceMode, type: string, name: string, key: InstanceKey | null];

/** Numbers the objects that many changes have in common. */
class Numbering<T> {
  readonly all: T[] = [];
  readonly #positions = new Map<T | string, number>();

  of(item: T): number {
    let position = this.#positions.get(item);
    if (position === undefined) {
      const text = JSON.stringify(item);
      position = this.#positions.get(text) ?? this.all.push(item) - 1;
      this.#positions.set(text, position).set(item, position);
    }
    return position;
  }
}

/** A plan without its prior state, as plain JSON data. */
export function toDocument({ priorState: _, ...plan }: Plan) {
  const values = new ValueWriter();
  const modules = new Numbering<ModuleInstance>();
  const providers = new Numbering<ProviderConfig>();
  const optional = (value: Value | undefined) => value && values.add(value);
  const sides = ({ before, after }: { before: Value; after: Value }) => ({
    before: values.add(before),
    after: values.add(after),
  });
  const address = ({ module, mode, type, name, key }: ResourceInstance): SavedAddress => [
    modules.of(module),
    mode,
    type,
    name,
    key ?? null,
  ];
  // Spelled out, as a spread takes several times as long over a large plan. `satisfies` keeps the list whole.
  const change = (from: ResourceChange) =>
    ({
      address: address(from.address),
      previousAddress: from.previousAddress && address(from.previousAddress),
      deposed: from.deposed,
      provider: providers.of(from.provider),
      action: from.action,
      reason: from.reason,
      before: values.add(from.before),
      after: values.add(from.after),
      replacePaths: from.replacePaths.length > 0 ? from.replacePaths : undefined,
      private: from.private,
      beforeIdentity: optional(from.beforeIdentity),
      afterIdentity: optional(from.afterIdentity),
      importing: from.importing && { id: from.importing.id, identity: optional(from.importing.identity) },
      generatedConfig: from.generatedConfig,
      createBeforeDestroy: from.createBeforeDestroy || undefined,
      forcedBy: from.forcedBy,
      causedBy: from.causedBy,
      reachedFrom: from.reachedFrom,
    }) satisfies Record<keyof ResourceChange, unknown>;
  return {
    plan: {
      ...plan,
      timestamp: plan.timestamp.toISOString(),
      variables: [...plan.variables].map(([name, value]) => [name, values.add(value)] as const),
      changes: plan.changes.map(change),
      drift: plan.drift.map(change),
      outputs: plan.outputs.map((output) => ({ ...output, ...sides(output) })),
      deferred: plan.deferred.map((deferred) => {
        const { mode, type, name } = deferred.resource;
        return { ...deferred, ...sides(deferred), resource: { mode, type, name } };
      }),
      invocations: plan.invocations?.map((invocation) => ({ ...invocation, config: values.add(invocation.config) })),
      fileHashes: [...plan.fileHashes],
    },
    modules: modules.all,
    providers: providers.all,
    values: values.table(),
  };
}

export type PlanDocument = ReturnType<typeof toDocument>;

export function fromDocument(
  { plan: { invocations, ...plan }, modules, providers, values }: PlanDocument,
  priorState: State,
): Plan {
  const value = readValues(values);
  const none: readonly never[] = [];
  const optional = (ref: ValueRef | undefined) => (ref === undefined ? undefined : value(ref));
  const sides = ({ before, after }: { before: ValueRef; after: ValueRef }) => ({
    before: value(before),
    after: value(after),
  });
  const address = ([module, mode, type, name, key]: SavedAddress): ResourceInstance => ({
    module: modules[module] as ModuleInstance,
    mode,
    type,
    name,
    key: key ?? undefined,
  });
  const change = (from: PlanDocument["plan"]["changes"][number]): ResourceChange =>
    ({
      address: address(from.address),
      previousAddress: from.previousAddress && address(from.previousAddress),
      deposed: from.deposed,
      provider: providers[from.provider] as ProviderConfig,
      action: from.action,
      reason: from.reason,
      before: value(from.before),
      after: value(from.after),
      replacePaths: from.replacePaths ?? none,
      private: from.private,
      beforeIdentity: optional(from.beforeIdentity),
      afterIdentity: optional(from.afterIdentity),
      importing: from.importing && { id: from.importing.id, identity: optional(from.importing.identity) },
      generatedConfig: from.generatedConfig,
      createBeforeDestroy: from.createBeforeDestroy ?? false,
      forcedBy: from.forcedBy,
      causedBy: from.causedBy,
      reachedFrom: from.reachedFrom,
    }) satisfies Record<keyof ResourceChange, unknown>;
  return {
    ...plan,
    timestamp: new Date(plan.timestamp),
    variables: new Map(plan.variables.map(([name, ref]) => [name, value(ref)])),
    changes: plan.changes.map(change),
    drift: plan.drift.map(change),
    outputs: plan.outputs.map((output) => ({ ...output, ...sides(output) })),
    deferred: plan.deferred.map((deferred) => ({ ...deferred, ...sides(deferred) })),
    ...(invocations && { invocations: invocations.map((one) => ({ ...one, config: value(one.config) })) }),
    fileHashes: new Map(plan.fileHashes),
    priorState,
  };
}
