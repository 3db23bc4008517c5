import { BUILT_IN_PROVIDER, type ProviderAddress } from "@terrace/addrs";
import { isDiagnosticError } from "@terrace/diagnostics";
import { builtInProvider, inProcessPool } from "@terrace/providers";
import type { ProviderSchema, Schemas } from "@terrace/schema";
import type { Installation } from "../options.ts";

export type Providers = NonNullable<Installation["providers"]>;

let builtIn: Providers | undefined;

export const onlyBuiltIn = (): Providers =>
  (builtIn ??= inProcessPool(new Map([[BUILT_IN_PROVIDER, builtInProvider()]])));

/** Those of the schemas that can be had, or unless `waits`, that can be had at once. */
export async function schemasAtHand(
  providers: Providers,
  addresses: Iterable<ProviderAddress>,
  waits: boolean,
): Promise<Schemas> {
  const schemas = new Map<ProviderAddress, ProviderSchema>();
  const load = async (address: ProviderAddress): Promise<void> => {
    try {
      schemas.set(address, await providers.schema(address));
    } catch (thrown) {
      if (!isDiagnosticError(thrown)) throw thrown;
    }
  };
  const all = Promise.all(Array.from(addresses, load));
  await (waits ? all : Promise.race([all, new Promise((resolve) => setTimeout(resolve))]));
  return new Map(schemas);
}
