import { displayProvider, type ProviderAddress } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import type { InProcessProvider, ProviderPool } from "./provider.ts";

/**
 * A pool of providers that need no process. All configurations of a provider share its one object. Asking for any other
 * provider rejects with `DiagnosticError`.
 */
export function inProcessPool(providers: ReadonlyMap<ProviderAddress, InProcessProvider>): ProviderPool {
  function find(address: ProviderAddress): InProcessProvider {
    const found = providers.get(address);
    if (found) return found;
    const detail = `The provider ${displayProvider(address)} is needed, but is not among those available here.`;
    throw new DiagnosticError(error("Missing required provider", detail));
  }
  return {
    schema: async (address) => find(address).schema,
    shared: async (address) => find(address).provider,
    open: async (address) => find(address).provider,
    stop: async () => {},
    close: async () => {},
  };
}
