import type { ModuleTree } from "@terrace/config";
import { loadSchemas } from "@terrace/engine";
import { builtInProvider } from "@terrace/providers";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import type { Context } from "../command.ts";
import { type InstalledProviders, installedProviders } from "../installation/providers.ts";
import { readRemoteState } from "./remote-state.ts";

/** Does some work with the providers of a configuration and a state. None of them outlives it. */
export async function withProviders<T>(
  { dataDirectory, interrupts, view }: Context,
  needs: { readonly tree?: ModuleTree | undefined; readonly state?: State | undefined },
  work: (providers: InstalledProviders) => Promise<T>,
): Promise<T> {
  const builtIn = builtInProvider({ readRemoteState });
  const providers = await installedProviders({ dataDirectory, tree: needs.tree, state: needs.state, builtIn });
  await view.report(providers.warnings);
  const forget = interrupts.on({ stop: () => providers.pool.stop(), abandon: () => providers.pool.close() });
  try {
    return await work(providers);
  } finally {
    await providers.pool.close();
    forget();
  }
}

export const schemasFor = (context: Context, tree: ModuleTree | undefined, state: State): Promise<Schemas> =>
  withProviders(context, { tree, state }, ({ pool }) => loadSchemas(pool, tree, state));
