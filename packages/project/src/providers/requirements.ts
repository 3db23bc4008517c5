import {
  BUILT_IN_PROVIDER,
  type Constraints,
  type ProviderAddress,
  parseConstraints,
  twinProvider,
} from "@terrace/addrs";
import { type ModuleTree, providerRequirements } from "@terrace/config";
import { DiagnosticError, error, isDiagnosticError, type Range } from "@terrace/diagnostics";
import type { Requirements } from "@terrace/providers/node";
import type { State } from "@terrace/state";

function termsOf({ constraints, range }: { constraints: string; range?: Range | undefined }): Constraints["terms"] {
  try {
    return parseConstraints(constraints, "provider").terms;
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    throw new DiagnosticError(thrown.diagnostics.map(({ summary, detail }) => error(summary, detail, range)));
  }
}

/** The plugins that a configuration needs, and those that only a state does. */
export function requiredPlugins(tree: ModuleTree | undefined, state?: State): Requirements {
  const required = new Map<ProviderAddress, Constraints>();
  for (const [address, entries] of tree ? providerRequirements(tree) : []) {
    required.set(address, { dialect: "provider", terms: entries.flatMap(termsOf) });
  }
  for (const address of new Set(Array.from(state?.instances.values() ?? [], ({ provider }) => provider.provider))) {
    const isCovered = required.has(address) || required.has(twinProvider(address) ?? "");
    if (!isCovered) required.set(address, { dialect: "provider", terms: [] });
  }
  required.delete(BUILT_IN_PROVIDER);
  return required;
}
