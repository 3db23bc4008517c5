import {
  type InstanceKey,
  type ModuleInstance,
  type ProviderConfig,
  parseModuleInstance,
  parseProviderConfig,
  type ResourceMode,
} from "@terrace/addrs";
import type { JsonReader } from "./json-reader.ts";
import type { StoredPath, StoredStep } from "./paths.ts";
import type { StoredInstance, StoredObject } from "./state.ts";

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

interface ObjectEntry {
  key?: InstanceKey;
  deposed?: string;
  provider?: ProviderConfig;
  readonly object: Mutable<StoredObject>;
}

const NOTHING: readonly never[] = [];
const NONE_DEPOSED: ReadonlyMap<string, StoredObject> = new Map();

/** Reads entries of a state's `resources`. Addresses and lists that repeat are parsed once and shared. */
export class ResourceDecoder {
  readonly #modules = new Map<string, ModuleInstance>([["", []]]);
  readonly #providers = new Map<string, ProviderConfig>();
  readonly #dependencies = new Map<string, readonly string[]>();
  readonly #paths = new Map<string, readonly StoredPath[]>();

  read(reader: JsonReader): StoredInstance[] {
    const names = new Map<string, string>();
    const entries: ObjectEntry[] = [];
    let extra: Map<string, string> | undefined;
    reader.fields((name) => {
      if (name === "instances") reader.items(() => entries.push(this.#readObject(reader)));
      else if (!["module", "mode", "type", "name", "provider", "each"].includes(name)) {
        extra = (extra ?? new Map()).set(name, reader.raw());
      } else if (!reader.skipNull()) names.set(name, reader.string());
    });
    const required = (field: string): string => names.get(field) || reader.fail(`a resource has no "${field}"`);
    const [mode, type, name] = [required("mode") as ResourceMode, required("type"), required("name")];
    if (mode !== "managed" && mode !== "data") reader.fail(`${type}.${name} has an unknown mode`);
    const module = cached(this.#modules, names.get("module") ?? "", parseModuleInstance);

    const instances = new Map<InstanceKey, Mutable<StoredInstance>>();
    for (const { key, deposed, provider, object } of entries) {
      const instance = cached(instances, key, () => ({
        address: { mode, type, name, module, key },
        provider: provider ?? cached(this.#providers, required("provider"), parseProviderConfig),
        current: undefined,
        deposed: NONE_DEPOSED,
        extra,
      }));
      if (deposed ? instance.deposed.has(deposed) : instance.current) {
        reader.fail(`${type}.${name} has the same instance twice`);
      }
      if (deposed) instance.deposed = new Map(instance.deposed).set(deposed, object);
      else instance.current = object;
    }
    return [...instances.values()];
  }

  #readObject(reader: JsonReader): ObjectEntry {
    const object: Mutable<StoredObject> = {
      attributes: "",
      schemaVersion: 0,
      tainted: false,
      sensitivePaths: NOTHING,
      dependencies: NOTHING,
      createBeforeDestroy: false,
    };
    const entry: ObjectEntry = { object };
    reader.fields((name) => {
      if (!reader.skipNull()) this.#readField(reader, name, entry);
    });
    if (object.attributes === "") object.flatAttributes ??= new Map();
    return entry;
  }

  #readField(reader: JsonReader, name: string, entry: ObjectEntry): void {
    const { object } = entry;
    switch (name) {
      case "index_key": {
        const key = reader.value();
        entry.key = isKey(key) ? key : reader.fail("an instance key is neither a string nor a whole number");
        break;
      }
      case "status": {
        const status = reader.string();
        if (status !== "" && status !== "tainted") reader.fail("an instance has an unknown status");
        object.tainted = status === "tainted";
        break;
      }
      case "deposed":
        entry.deposed = reader.string();
        break;
      case "provider":
        entry.provider = cached(this.#providers, reader.string(), parseProviderConfig);
        break;
      case "schema_version":
        object.schemaVersion = reader.count();
        break;
      case "attributes":
        object.attributes = reader.raw();
        if (!object.attributes.startsWith("{")) reader.fail("an instance's attributes are not an object");
        break;
      case "attributes_flat": {
        const flat = new Map<string, string>();
        reader.fields((key) => flat.set(key, reader.string()));
        object.flatAttributes = flat;
        break;
      }
      case "sensitive_attributes":
        object.sensitivePaths = cached(this.#paths, reader.raw(), (text) => readPaths(reader, JSON.parse(text)));
        break;
      case "identity_schema_version":
        object.identitySchemaVersion = reader.count();
        break;
      case "identity":
        object.identity = reader.raw();
        break;
      case "private":
        object.private = reader.string();
        break;
      case "dependencies":
        object.dependencies = cached(this.#dependencies, reader.raw(), (text) => {
          const list: unknown = JSON.parse(text);
          const valid = Array.isArray(list) && list.every((item) => typeof item === "string");
          return valid ? list : reader.fail("an instance's dependencies are not a list of addresses");
        });
        break;
      case "create_before_destroy": {
        const flag = reader.value();
        object.createBeforeDestroy = typeof flag === "boolean" ? flag : reader.fail("expected true or false");
        break;
      }
      default:
        object.extra = new Map(object.extra).set(name, reader.raw());
    }
  }
}

function cached<K, V>(table: Map<K, V>, key: K, make: (key: K) => V): V {
  let value = table.get(key);
  if (value === undefined) {
    value = make(key);
    table.set(key, value);
  }
  return value;
}

const isKey = (key: unknown): key is string | number => typeof key === "string" || Number.isSafeInteger(key);

function readPaths(reader: JsonReader, paths: unknown): StoredPath[] {
  const malformed = (): never => reader.fail("an instance's sensitive attributes are not a list of paths");
  const list = (data: unknown): unknown[] => (Array.isArray(data) ? data : malformed());
  return list(paths).map((path) => {
    const steps: StoredStep[] = [];
    for (const step of list(path ?? [])) {
      const { type, value } = (step ?? {}) as { type?: unknown; value?: { value?: unknown } | string | null };
      const key = typeof value === "object" ? value?.value : undefined;
      if (type === "get_attr" && typeof value === "string") steps.push({ kind: "attribute", name: value });
      else if (type !== "index") malformed();
      else if (isKey(key)) steps.push({ kind: "index", key });
      // Any other key is a set's member. The whole set is then sensitive.
      else break;
    }
    return steps;
  });
}
