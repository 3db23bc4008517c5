import { formatKey, formatResource, type ModuleInstance, type ResourceInstance } from "@terrace/addrs";

/** An address or a part of one, as names and keys by turns. Whatever lies inside something starts with its steps. */
export type Steps = readonly string[];

/** In place of a key, it matches every key. */
export const ANY_KEY = "*";

/** Stands between a module instance and its own resources, so that those can be told from its calls at once. */
export const RESOURCES = "resources";

export const moduleSteps = (module: ModuleInstance): string[] =>
  module.flatMap(({ name, key }) => [`module.${name}`, formatKey(key)]);

export const instanceSteps = (address: ResourceInstance): string[] => [
  ...moduleSteps(address.module),
  RESOURCES,
  formatResource(address),
  formatKey(address.key),
];

/** Items by address. A search costs what it finds, however many other items there are. */
export class AddressTree<T> {
  /** Those at exactly this address. */
  readonly items: T[] = [];
  readonly #children = new Map<string, AddressTree<T>>();

  add(steps: Steps, item: T): void {
    let at: AddressTree<T> = this;
    for (const step of steps) {
      const next = at.#children.get(step) ?? new AddressTree<T>();
      at.#children.set(step, next);
      at = next;
    }
    at.items.push(item);
  }

  /** Takes out the items at an address, and the branches that this leaves empty. */
  clear([step, ...rest]: Steps): void {
    if (step === undefined) {
      this.items.length = 0;
      return;
    }
    const child = this.#children.get(step);
    child?.clear(rest);
    if (child && child.items.length + child.#children.size === 0) this.#children.delete(step);
  }

  /** For each step in turn, the branches that match as far as that one. */
  *along(steps: Steps): Generator<readonly AddressTree<T>[]> {
    let level: AddressTree<T>[] = [this];
    for (const step of steps) {
      level = level.flatMap((branch) =>
        step === ANY_KEY
          ? [...branch.#children.values()]
          : [branch.#children.get(step) ?? [], branch.#children.get(ANY_KEY) ?? []].flat(),
      );
      yield level;
    }
  }

  /** The branches that match all the steps. */
  at(steps: Steps): readonly AddressTree<T>[] {
    return [...this.along(steps)].at(-1) ?? [this];
  }

  /** The items at this address and inside it. */
  get all(): T[] {
    const branches: AddressTree<T>[] = [this];
    for (const branch of branches) for (const child of branch.#children.values()) branches.push(child);
    return branches.flatMap(({ items }) => items);
  }
}
