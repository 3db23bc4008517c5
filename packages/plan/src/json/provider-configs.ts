import { formatConstraints, formatModulePath, parseConstraints } from "@terrace/addrs";
import { type ModuleTree, modulesOf, providerAddressOf } from "@terrace/config";
import { providerUsers } from "@terrace/config/internal";
import type { Body } from "@terrace/parser";
import type { Schemas } from "@terrace/schema";
import type { JsonInput } from "@terrace/values";
import { bodyToJson, byName } from "./expressions.ts";
import { unlessEmpty } from "./values.ts";

interface Named {
  readonly name: string;
  readonly alias?: string | undefined;
}

interface Entry extends Named {
  readonly tree: ModuleTree;
  readonly address: string;
  readonly body: Body | undefined;
  /** The key of the configuration further up for which this one stands. */
  readonly source: string | undefined;
}

const ownKey = (tree: ModuleTree, { name, alias }: Named): string =>
  `${tree.parent ? `${formatModulePath(tree.path)}:` : ""}${name}${alias ? `.${alias}` : ""}`;

/** The `provider_config` part of a plan's JSON. A configuration that a module inherits is listed once, at its source. */
export class ProviderConfigs {
  readonly #entries = new Map<string, Entry>();

  constructor(root: ModuleTree) {
    for (const tree of modulesOf(root)) {
      const { providers, requiredProviders } = tree.module;
      for (const block of providers.values()) this.#add(tree, block, undefined, block.body);
      for (const { inChild, inParent } of tree.call?.providers ?? []) this.#add(tree, inChild, inParent);
      for (const { name, aliases } of requiredProviders.values()) {
        for (const alias of aliases) this.#add(tree, { name, alias }, undefined);
        this.#add(tree, { name }, { name });
      }
      for (const { provider } of providerUsers(tree.module)) {
        if (!provider.alias) this.#add(tree, provider, provider);
      }
    }
  }

  /** What a resource with this provider gives as its `provider_config_key`. */
  keyOf(tree: ModuleTree, provider: Named): string {
    const key = ownKey(tree, provider);
    return this.#entries.get(key)?.source ?? key;
  }

  toJson(schemas: Schemas): Map<string, JsonInput> {
    const listed = [...this.#entries].filter(([, { source }]) => !source);
    return byName(
      listed.map(([key, { tree, name, alias, address, body }]) => {
        const constraints = tree.module.requiredProviders.get(name)?.constraints;
        const json = {
          name,
          full_name: address,
          alias,
          version_constraint: constraints ? formatConstraints(parseConstraints(constraints, "provider")) : undefined,
          module_address: formatModulePath(tree.path) || undefined,
          expressions: body && unlessEmpty(bodyToJson(body, schemas.get(address)?.provider)),
        };
        return [key, json] as const;
      }),
    );
  }

  #add(tree: ModuleTree, named: Named, inParent: Named | undefined, body?: Body): void {
    const key = ownKey(tree, named);
    if (this.#entries.has(key)) return;
    const address = providerAddressOf(tree.module, named.name);
    const parentKey = tree.parent && inParent && ownKey(tree.parent, inParent);
    const above = parentKey ? this.#entries.get(parentKey) : undefined;
    const source = above?.address === address ? (above.source ?? parentKey) : undefined;
    this.#entries.set(key, { tree, name: named.name, alias: named.alias, address, body, source });
  }
}
