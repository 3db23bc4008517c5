import type { ProviderAddress } from "@terrace/addrs";
import {
  type ActionBlock,
  type ModuleTree,
  modulesOf,
  providerRequirements,
  type ResourceBlock,
} from "@terrace/config";
import { providerUsers } from "@terrace/config/internal";
import { type Diagnostic, DiagnosticError, didYouMean, error, isDiagnosticError } from "@terrace/diagnostics";
import type { ProviderPool } from "@terrace/providers";
import type { ProviderSchema, Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import type { Environment } from "../environment.ts";

/** Every provider that a configuration names. */
export function providersOf(tree: ModuleTree): Set<ProviderAddress> {
  const addresses = new Set<ProviderAddress>(providerRequirements(tree).keys());
  for (const { module } of modulesOf(tree)) {
    for (const block of module.resources.values()) addresses.add(block.providerAddress);
    for (const { address } of module.requiredProviders.values()) addresses.add(address);
  }
  return addresses;
}

/** The schemas of every provider that a configuration or a state names. Rejects with `DiagnosticError`. */
export async function loadSchemas(
  providers: ProviderPool,
  tree: ModuleTree | undefined,
  state?: State,
): Promise<Schemas> {
  const addresses = tree ? providersOf(tree) : new Set<ProviderAddress>();
  for (const { provider } of state?.instances.values() ?? []) addresses.add(provider.provider);
  const schemas = new Map<ProviderAddress, ProviderSchema>();
  const failures: Diagnostic[] = [];
  const load = async (address: ProviderAddress): Promise<void> => {
    try {
      schemas.set(address, await providers.schema(address));
    } catch (thrown) {
      if (!isDiagnosticError(thrown)) throw thrown;
      failures.push(...thrown.diagnostics);
    }
  };
  await Promise.all([...addresses].map(load));
  if (failures.length > 0) throw new DiagnosticError(failures);
  return schemas;
}

/** Starts the providers that the resources will need, so that the wait overlaps the analysis. */
export function startProviders({ tree, providers }: Environment): void {
  const used = modulesOf(tree).flatMap(({ module }) => providerUsers(module).map((block) => block.providerAddress));
  // A failure is reported by whatever asks for the provider next.
  for (const address of new Set(used)) providers.shared(address).catch(() => {});
}

const KINDS = {
  managed: { noun: "resource type", keyword: "resource" },
  data: { noun: "data source", keyword: "data" },
  ephemeral: { noun: "ephemeral resource", keyword: "ephemeral" },
};

export function unknownResourceType(block: ResourceBlock, provider: ProviderSchema): Diagnostic {
  const { noun } = KINDS[block.mode];
  const otherMode = (["managed", "data", "ephemeral"] as const).find((mode) => provider.resource(mode, block.type));
  const advice = otherMode
    ? ` Did you mean the ${KINDS[otherMode].noun} of that name? Declare it in a "${KINDS[otherMode].keyword}" block.`
    : didYouMean(block.type, provider.resourceTypes(block.mode));
  const detail = `The provider ${block.providerAddress} has no ${noun} "${block.type}".${advice}`;
  return error(`Invalid ${noun}`, detail, block.typeRange);
}

export function unknownConfigType(kind: "action" | "list", block: ActionBlock, offered: Iterable<string>): Diagnostic {
  const noun = kind === "action" ? "action type" : "list resource";
  const detail = `The provider ${block.providerAddress} has no ${noun} "${block.type}".${didYouMean(block.type, offered)}`;
  return error(`Invalid ${noun}`, detail, block.typeRange);
}
