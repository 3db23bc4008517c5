import { formatProviderConfig, formatResourceInstance, type ProviderConfig } from "@terrace/addrs";
import type { ResourceChange } from "@terrace/plan";
import type { ProviderObject } from "@terrace/providers";
import { type BlockSchema, impliedType, type ResourceSchema, sensitivePaths } from "@terrace/schema";
import { fromStoredPaths, type State, type StoredInstance, type StoredObject, toStoredPaths } from "@terrace/state";
import {
  markedPaths,
  markPaths,
  type Path,
  parseJson,
  SENSITIVE,
  stringifyJson,
  Value,
  ValueError,
  valueFromJson,
  valueToJson,
} from "@terrace/values";

export const sensitiveIn = (value: Value): Path[] => markedPaths(value, SENSITIVE);

/** Marks a provider's value at the given paths, and wherever its schema says sensitive. */
export function withSensitivity(schema: BlockSchema, value: Value, paths: readonly Path[]): Value {
  if (value.kind === "null") return value;
  const all = [...paths, ...sensitivePaths(schema, value)];
  return all.length > 0 ? markPaths(value, all, SENSITIVE) : value;
}

/** What a state keeps about an object besides its value. */
export type Bookkeeping = Pick<StoredObject, "tainted" | "dependencies" | "createBeforeDestroy" | "extra">;

export const UNTRACKED: Bookkeeping = { tainted: false, dependencies: [], createBeforeDestroy: false };

const NO_PATHS: readonly never[] = [];

export function toStored(schema: ResourceSchema, object: ProviderObject, bookkeeping: Bookkeeping): StoredObject {
  const { value, identity } = object;
  const sensitive = sensitiveIn(value);
  const hasIdentity = identity !== undefined && identity.kind !== "null" && schema.identity !== undefined;
  return {
    attributes: stringifyJson(valueToJson(value, impliedType(schema.block))),
    schemaVersion: schema.version,
    tainted: bookkeeping.tainted,
    sensitivePaths: sensitive.length > 0 ? toStoredPaths(value, sensitive) : NO_PATHS,
    private: object.private,
    dependencies: bookkeeping.dependencies,
    createBeforeDestroy: bookkeeping.createBeforeDestroy,
    identity: hasIdentity ? stringifyJson(valueToJson(identity, schema.identity.type)) : undefined,
    identitySchemaVersion: schema.identity?.version ?? 0,
    extra: bookkeeping.extra,
  };
}

/** Whether storing `object` as an entry's current one, under this provider, would change nothing. */
export function holdsAlready(entry: StoredInstance, provider: ProviderConfig, object: StoredObject): boolean {
  const { current } = entry;
  if (!current || current.flatAttributes) return false;
  for (const field of Object.keys(object) as (keyof StoredObject)[]) {
    const [own, other] = [object[field], current[field]];
    if (own !== other && (field !== "sensitivePaths" || JSON.stringify(own) !== JSON.stringify(other))) return false;
  }
  return formatProviderConfig(entry.provider) === formatProviderConfig(provider);
}

/** A stored object's value without asking its provider. It is unknown if it is absent, or needs an upgrade first. */
export function storedValue(schema: ResourceSchema | undefined, stored: StoredObject | undefined): Value {
  if (!schema) return Value.unknown();
  const type = impliedType(schema.block);
  if (!stored || stored.flatAttributes || stored.schemaVersion !== schema.version) return Value.unknown(type);
  try {
    const json = parseJson(stored.attributes);
    // Providers drop attributes without raising the schema's version.
    if (json instanceof Map && type.kind === "object") {
      for (const name of json.keys()) if (!type.attributes.has(name)) json.delete(name);
    }
    return withSensitivity(schema.block, valueFromJson(json, type), fromStoredPaths(stored.sensitivePaths));
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    return Value.unknown(type);
  }
}

/** What progress lines call an object, if it has a name that may be shown. */
export function idOf(value: Value): string | undefined {
  const id = value.kind === "object" && value.marks === 0 ? value.entries.get("id") : undefined;
  return id?.kind === "string" && id.marks === 0 ? id.value : undefined;
}

const NONE_DEPOSED: StoredInstance["deposed"] = new Map();

/** A state's entry with one object replaced, or removed. Without a key that is the current object. */
export function withObject(
  entry: StoredInstance | undefined,
  { address, provider }: Pick<StoredInstance, "address" | "provider">,
  deposedKey: string | undefined,
  object: StoredObject | undefined,
): StoredInstance {
  const { current, deposed = NONE_DEPOSED, extra } = entry ?? {};
  if (deposedKey === undefined) return { address, provider, current: object, deposed, extra };
  const others = new Map(deposed);
  if (object) others.set(deposedKey, object);
  else others.delete(deposedKey);
  return { address, provider, current, deposed: others, extra };
}

/** The stored object that a change is about. */
export function objectOf(state: State, { address, deposed }: ResourceChange): StoredObject | undefined {
  const instance = state.instances.get(formatResourceInstance(address));
  return deposed === undefined ? instance?.current : instance?.deposed.get(deposed);
}
