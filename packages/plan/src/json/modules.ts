import {
  formatModuleInstance,
  formatResourceInstance,
  type ProviderConfig,
  type ResourceInstance,
} from "@terrace/addrs";
import { compareStrings, type JsonInput, RawJson, stringifyJson } from "@terrace/values";
import { unlessEmpty } from "./values.ts";

interface ModuleNode {
  readonly address: string;
  readonly resources: { readonly address: string; readonly json: RawJson }[];
  readonly children: Map<string, ModuleNode>;
}

/** The fields that name an instance, in the JSON of states and plans alike. */
export const instanceFields = ({ mode, type, name, key }: ResourceInstance, { provider }: ProviderConfig) => ({
  mode,
  type,
  name,
  index: key,
  provider_name: provider,
});

/** Turns a part of a large document into text at once, so that its tree need not be kept. */
export const asText = (json: JsonInput): RawJson => new RawJson(stringifyJson(json));

const byAddress = (a: { address: string }, b: { address: string }): number => compareStrings(a.address, b.address);

/** Sorts resources into the tree of `root_module` and `child_modules`. */
export class ModuleListing {
  readonly #root: ModuleNode = { address: "", resources: [], children: new Map() };

  add(instance: ResourceInstance, provider: ProviderConfig, fields: Record<string, JsonInput | undefined>): void {
    let node = this.#root;
    for (let depth = 1; depth <= instance.module.length; depth++) {
      const address = formatModuleInstance(instance.module.slice(0, depth));
      const child = node.children.get(address) ?? { address, resources: [], children: new Map() };
      node.children.set(address, child);
      node = child;
    }
    const address = formatResourceInstance(instance);
    node.resources.push({ address, json: asText({ address, ...instanceFields(instance, provider), ...fields }) });
  }

  toJson(node = this.#root): JsonInput {
    return {
      resources: unlessEmpty(node.resources.sort(byAddress).map(({ json }) => json)),
      address: node.address || undefined,
      child_modules: unlessEmpty([...node.children.values()].sort(byAddress).map((child) => this.toJson(child))),
    };
  }
}
