import {
  formatKey,
  formatResource,
  formatResourceInstance,
  type InstanceKey,
  type ResourceInstance,
} from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { Plan, ResourceChange } from "@terrace/plan";

/** The repeatable blocks that an address lies in, outermost first: the address of each without its key, and that key. */
export function levelsOf(
  address: ResourceInstance,
): { readonly address: string; readonly name: string; readonly key: InstanceKey }[] {
  let prefix = "";
  const steps = [
    ...address.module.map(({ name, key }) => ({ name: `module.${name}`, key })),
    { name: formatResource(address), key: address.key },
  ];
  return steps.map(({ name, key }) => {
    const level = { address: `${prefix}${name}`, name, key };
    prefix = `${level.address}${formatKey(key)}.`;
    return level;
  });
}

const byAddress = (changes: readonly ResourceChange[]): Map<string, ResourceChange> =>
  new Map(
    changes.filter(({ deposed }) => deposed === undefined).map((one) => [formatResourceInstance(one.address), one]),
  );

/** What a plan tells of how things were, by address. */
export class History {
  readonly changes: ReadonlyMap<string, ResourceChange>;
  readonly drift: ReadonlyMap<string, ResourceChange>;
  /** One change of each block, by its address without keys. */
  readonly changeInBlock = new Map<string, ResourceChange>();
  /** The keys that each managed resource had, and each call of a module that holds one. */
  readonly keys = new Map<string, Set<InstanceKey>>();
  /** The instances of resources and modules that were moved from another key. */
  readonly rekeyed = new Set<string>();

  constructor({ changes, drift, priorState }: Plan) {
    this.changes = byAddress(changes);
    this.drift = byAddress(drift);
    for (const { address } of [...priorState.instances.values(), ...drift]) {
      for (const level of address.mode === "managed" ? levelsOf(address) : [])
        this.keys.set(level.address, (this.keys.get(level.address) ?? new Set<InstanceKey>()).add(level.key));
    }
    for (const change of changes) {
      if (change.action !== "no-op") this.changeInBlock.set(blockOf(change.address), change);
      if (!change.previousAddress) continue;
      const earlier = levelsOf(change.previousAddress);
      for (const [depth, { address, key }] of levelsOf(change.address).reverse().entries())
        if (earlier.at(-1 - depth)?.key !== key) this.rekeyed.add(`${address}${formatKey(key)}`);
    }
  }
}
