import { formatKey, type InstanceKey, type ModuleInstance } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { Type, Value } from "@terrace/values";

/** One repetition of a block: what `count.index`, `each.key` and `each.value` give. */
export interface Instance {
  readonly key: InstanceKey;
  readonly each?: Value | undefined;
  /** Stands for all the instances of a block whose keys are not known. */
  readonly placeholder?: boolean | undefined;
}

export const SINGLE: Instance = { key: undefined };

export const keyText = (instance: Instance): string => (instance.placeholder ? "[*]" : formatKey(instance.key));

/** The instances of a resource or a module call. An unknown expansion has one placeholder. */
export interface Expansion {
  readonly kind: "single" | "count" | "for_each" | "disabled" | "unknown";
  readonly instances: readonly Instance[];
}

/** Gathers the values of an expansion's instances into what a reference to the whole block gives. */
export function gather({ kind, instances }: Expansion, values: readonly Value[]): Value {
  switch (kind) {
    case "single":
      return values[0] ?? Value.unknown();
    case "count":
      return Value.tuple(values);
    case "for_each":
      return Value.object(instances.map(({ key }, index) => [String(key), values[index] ?? Value.unknown()]));
    case "disabled":
      return Value.null(Type.dynamic);
    case "unknown":
      return Value.unknown();
  }
}

/** A module call inside one frame. */
export interface Call {
  readonly expansion: Expansion;
  /** In the order of the instances. */
  readonly frames: ReadonlyMap<InstanceKey, Frame>;
  /** What references to the call give, by the one output that they read, or by `undefined` for all. */
  readonly views: Map<string | undefined, Value>;
}

/** One instance of a module, with the values worked out in it so far. */
export class Frame {
  readonly tree: ModuleTree;
  readonly parent: Frame | undefined;
  readonly instance: Instance;
  readonly address: ModuleInstance;
  /** What comes before the address of anything inside: empty, or as in `module.a[0].`. */
  readonly prefix: string;
  /** This module, or one around it, has unknown keys. */
  readonly placeholder: boolean;
  /** By the key of the node that gave the value. */
  readonly values: Map<string, Value> = new Map();
  /** For a resource that lacks some of its instances: what an index into it sees, where those are unknown. */
  readonly byKey: Map<string, Value> = new Map();
  /** Why a check's data source could not be read, by the check's name. */
  readonly unreadChecks = new Map<string, string>();
  readonly calls = new Map<string, Call>();
  /** By resource key. */
  readonly expansions = new Map<string, Expansion>();
  /** By resource key, the instances that an apply has finished with, until their block has its value. */
  #finished: Map<string, Map<InstanceKey, Value>> | undefined;

  constructor(tree: ModuleTree, parent?: Frame, instance: Instance = SINGLE) {
    const name = tree.path.at(-1) ?? "";
    this.tree = tree;
    this.parent = parent;
    this.instance = instance;
    this.address = parent ? [...parent.address, { name, key: instance.key }] : [];
    this.prefix = parent ? `${parent.prefix}module.${name}${keyText(instance)}.` : "";
    this.placeholder = Boolean(parent?.placeholder || instance.placeholder);
  }

  finish(resource: string, key: InstanceKey, value: Value): void {
    this.#finished ??= new Map();
    this.#finished.set(resource, (this.#finished.get(resource) ?? new Map<InstanceKey, Value>()).set(key, value));
  }

  /** The value of one finished instance of a block that is still at work. */
  finished(resource: string, key: InstanceKey): Value | undefined {
    return this.#finished?.get(resource)?.get(key);
  }

  /** A block's value so far, with an unknown for each instance that is not finished. */
  soFar(resource: string): Value {
    const expansion = this.expansions.get(resource);
    if (!expansion) return Value.unknown();
    return gather(
      expansion,
      expansion.instances.map(({ key }) => this.finished(resource, key) ?? Value.unknown()),
    );
  }

  /** Makes a block's finished instances its value. */
  gatherFinished(resource: string): void {
    this.values.set(resource, this.soFar(resource));
    this.#finished?.delete(resource);
  }
}
