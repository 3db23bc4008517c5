import { formatResource, type ProviderAddress, type ProviderConfig } from "@terrace/addrs";
import { type Diagnostic, didYouMean, error, type Range } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { impliedLocalName, providerKey } from "../blocks/meta-arguments.ts";
import { providerAddressOf } from "../blocks/required-providers.ts";
import type { ActionBlock, Module, ModuleTree, ProviderBlock, ProviderRef, ResourceBlock } from "../model.ts";
import { modulesOf } from "./walk.ts";

/** The configuration that a provider reference leads to. */
export interface ResolvedProvider {
  /** Without a key. */
  readonly address: ProviderConfig;
  /** The module that holds the configuration. */
  readonly tree: ModuleTree;
  /** Absent for the empty configuration that the root module implies. */
  readonly block?: ProviderBlock | undefined;
  /** Picks an instance of a block with `for_each`. It is written in the call of `call`, or else in the resource. */
  readonly key?: { readonly expression: Expression; readonly call?: ModuleTree | undefined } | undefined;
}

/**
 * Follows a reference up through `providers` arguments and inheritance. Modules agree on addresses, not on names. Gives
 * an error if there is no such configuration or its key is wrong; tell the results apart with `"severity" in result`.
 */
export function resolveProvider(start: ModuleTree, reference: ProviderRef): ResolvedProvider | Diagnostic {
  const provider = providerAddressOf(start.module, reference.name);
  let wanted = reference;
  let key: ResolvedProvider["key"] = reference.key && { expression: reference.key };
  for (let tree = start; ; ) {
    const { module, parent, call } = tree;
    const { alias } = wanted;
    const passed = call?.providers?.find(
      ({ inChild }) => inChild.alias === alias && providerAddressOf(module, inChild.name) === provider,
    );
    if (passed && parent) {
      if (key) return unexpectedKey(wanted);
      wanted = passed.inParent;
      key = wanted.key && { expression: wanted.key, call: tree };
      const given = providerAddressOf(parent.module, wanted.name);
      if (given !== provider)
        return error(
          "Provider type mismatch",
          `The module needs ${provider}, but "${wanted.name}" is ${given}.`,
          wanted.range,
        );
      tree = parent;
      continue;
    }
    const block = [...module.providers.values()].find(
      (candidate) => candidate.providerAddress === provider && candidate.alias === alias,
    );
    if (!block && alias !== undefined) return notPresent(tree, wanted);
    if (!block && parent) {
      tree = parent;
      continue;
    }
    if (key && !block?.forEach) return unexpectedKey(wanted);
    if (!key && block?.forEach) {
      return error(
        "Missing provider instance key",
        `${providerKey(wanted)} has for_each, so pick an instance: ${providerKey(wanted)}[KEY].`,
        wanted.range,
      );
    }
    return { address: { module: tree.path, provider, alias }, tree, block, key };
  }
}

const unexpectedKey = (reference: ProviderRef): Diagnostic =>
  error(
    "Unexpected provider instance key",
    `${providerKey(reference)} has one instance here, so it takes no key.`,
    reference.range,
  );

function notPresent({ module, parent }: ModuleTree, reference: ProviderRef): Diagnostic {
  const name = providerKey(reference);
  const advice =
    didYouMean(name, module.providers.keys()) ||
    (parent ? " A configuration with an alias is not inherited: pass it in the module block's providers." : "");
  return error(
    "Provider configuration not present",
    `This module has no provider configuration ${name}.${advice}`,
    reference.range,
  );
}

/** The blocks of a module that a provider does the work for: resources, actions and lists. */
export const providerUsers = ({ resources, actions, lists }: Module): (ResourceBlock | ActionBlock)[] => [
  ...resources.values(),
  ...(actions?.values() ?? []),
  ...(lists?.values() ?? []),
];

/** A version constraint on a provider, and where it is written. */
export interface ProviderConstraint {
  readonly constraints: string;
  readonly range: Range;
}

/** Every provider that a configuration names or implies, the built-in one too, with all its version constraints. */
export function providerRequirements(tree: ModuleTree): Map<ProviderAddress, ProviderConstraint[]> {
  const requirements = new Map<ProviderAddress, ProviderConstraint[]>();
  const need = (address: ProviderAddress, constraint?: ProviderConstraint) => {
    const all = requirements.get(address) ?? [];
    requirements.set(address, all);
    if (constraint) all.push(constraint);
  };
  for (const module of new Set(modulesOf(tree).map((level) => level.module))) {
    for (const { address, constraints, range } of module.requiredProviders.values())
      need(address, constraints ? { constraints, range } : undefined);
    for (const { providerAddress, version } of module.providers.values()) need(providerAddress, version);
    for (const { providerAddress } of providerUsers(module)) need(providerAddress);
    for (const { block, provider } of module.imports) {
      if (block.module.length > 0 || module.resources.has(formatResource(block.resource))) continue;
      need(providerAddressOf(module, provider?.name ?? impliedLocalName(block.resource.type)));
    }
  }
  return requirements;
}
