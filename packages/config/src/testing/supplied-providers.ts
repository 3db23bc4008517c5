/**
 * A test file's providers take the place of a configuration's. The tree is copied with a marked block in each such place, so
 * that inheritance and aliases work as ever, and the runner supplies the block's value or its mock.
 */
import { formatProviderConfig, impliedProvider, type ProviderAddress, type ProviderConfig } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { providerKey } from "../blocks/meta-arguments.ts";
import type { ModuleTree, ProviderBlock } from "../model.ts";
import { providerRequirements, providerUsers, resolveProvider } from "../tree/providers.ts";
import { modulesOf } from "../tree/walk.ts";
import type { RunBlock, TestFile, TestProvider } from "./model.ts";

/** One provider configuration that a test file supplies. */
export interface Supply {
  readonly config: ProviderConfig;
  /** Its local name in the module. */
  readonly name: string;
  readonly from: TestProvider;
}

/** By `formatProviderConfig`, without a key. */
export type Supplies = ReadonlyMap<string, Supply>;

/** Whether a block's body belongs to a test file, and is not to be evaluated in its module. */
export const isSupplied = (block: ProviderBlock): boolean => "supplied" in block;

/** What a name means. If the module under test does not say, it is whatever any module of the suite calls so. */
function meaningsOf(name: string, tree: ModuleTree, suite: ModuleTree): ProviderAddress[] {
  const own = tree.module.requiredProviders.get(name)?.address;
  if (own) return [own];
  const others = modulesOf(suite).flatMap(({ module }) => module.requiredProviders.get(name)?.address ?? []);
  return [...new Set([impliedProvider(name), ...others])];
}

/** Whether every file has a mock for a provider, and no real block. A module may still configure an alias of its own. */
export const isMockedThroughout = (address: ProviderAddress, files: readonly TestFile[], suite: ModuleTree): boolean =>
  files.every(({ providers }) => {
    const blocks = [...providers.values()].filter(({ name }) => meaningsOf(name, suite, suite).includes(address));
    return blocks.length > 0 && blocks.every(({ mock }) => mock);
  });

/**
 * What a file supplies to one run. A mock also takes the place of its provider's blocks in child modules, which would
 * otherwise make real objects. `suite` has all modules of all runs below it.
 */
export function suppliesFor(
  file: TestFile,
  run: RunBlock,
  tree: ModuleTree,
  suite: ModuleTree,
): { supplies: Supplies; diagnostics: Diagnostic[] } {
  const supplies = new Map<string, Supply>();
  const diagnostics: Diagnostic[] = [];
  const supplyAt = (config: ProviderConfig) => supplies.get(formatProviderConfig(config));
  const passed = run.providers.flatMap(({ inChild, inParent }) => {
    const from = file.providers.get(providerKey(inParent));
    return from ? { as: inChild, from } : [];
  });
  for (const { as, from } of passed.length > 0
    ? passed
    : [...file.providers.values()].map((from) => ({ as: from, from }))) {
    const offered = [...meaningsOf(from.name, tree, suite), ...meaningsOf(from.name, suite, suite)];
    const addresses = meaningsOf(as.name, tree, suite).filter((address) => offered.includes(address));
    if (addresses.length === 0)
      diagnostics.push(
        error("Provider type mismatch", `"${as.name}" and "${from.name}" are different providers.`, as.range),
      );
    for (const provider of addresses) {
      const config = { module: [], provider, alias: as.alias };
      if (!supplyAt(config)?.from.mock) supplies.set(formatProviderConfig(config), { config, name: as.name, from });
    }
  }
  for (const { path, module } of modulesOf(tree).slice(1)) {
    for (const { name, alias, providerAddress: provider } of module.providers.values()) {
      const from = (supplyAt({ module: [], provider, alias }) ?? supplyAt({ module: [], provider }))?.from;
      const config = { module: path, provider, alias };
      if (from?.mock) supplies.set(formatProviderConfig(config), { config, name, from });
    }
  }
  return { supplies, diagnostics };
}

function blocksIn({ path, module }: ModuleTree, supplies: readonly Supply[]): Map<string, ProviderBlock> {
  const blocks = new Map(module.providers);
  for (const { config, name, from } of supplies) {
    if (config.module.join(".") !== path.join(".")) continue;
    const { provider: providerAddress, alias } = config;
    const [key = formatProviderConfig(config), replaced] =
      [...blocks].find(([, block]) => block.providerAddress === providerAddress && block.alias === alias) ?? [];
    const { range, body } = from;
    const block = { name, alias, providerAddress, range, body, forEach: replaced?.forEach, supplied: true };
    blocks.set(key, block);
  }
  return blocks;
}

/** The supplies of those providers that a tree needs, or the objects of a state do. */
export function neededSupplies(tree: ModuleTree, supplies: Supplies, inState: readonly ProviderAddress[]): Supply[] {
  const needed = new Set([...providerRequirements(tree).keys(), ...inState]);
  return [...supplies.values()].filter(({ config }) => needed.has(config.provider));
}

/** A copy of a tree with the supplied blocks in place. One `forCleanup` has no `prevent_destroy`. */
export function treeUnderTest(root: ModuleTree, supplies: readonly Supply[], forCleanup: boolean): ModuleTree {
  function copy(tree: ModuleTree, parent: ModuleTree | undefined): ModuleTree {
    const resources = forCleanup
      ? new Map([...tree.module.resources].map(([name, block]) => [name, { ...block, preventDestroy: undefined }]))
      : tree.module.resources;
    const children = new Map<string, ModuleTree>();
    const module = { ...tree.module, resources, providers: blocksIn(tree, supplies) };
    const copied = { ...tree, module, parent, children, isEmpty: undefined };
    for (const [name, child] of tree.children) children.set(name, copy(child, copied));
    return copied;
  }
  return copy(root, undefined);
}

/** The configurations that a tree's resources and actions use, by `formatProviderConfig`. */
export function usedProviders(root: ModuleTree): Set<string> {
  const resolved = modulesOf(root).flatMap((tree) =>
    providerUsers(tree.module).map(({ provider }) => resolveProvider(tree, provider)),
  );
  return new Set(resolved.flatMap((one) => ("severity" in one ? [] : formatProviderConfig(one.address))));
}
