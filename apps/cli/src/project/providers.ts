import { backendKind } from "@terrace/backends";
import type { ModuleTree } from "@terrace/config";
import { loadSchemas } from "@terrace/engine";
import { builtInProvider, type ReadRemoteState } from "@terrace/providers";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import { isMapping } from "@terrace/values";
import type { Context } from "../command.ts";
import { failure } from "../failure.ts";
import { type InstalledProviders, installedProviders } from "../installation/providers.ts";

const readRemoteState: ReadRemoteState = async (type, settings, workspace) => {
  const kind = backendKind(type);
  const stranger =
    isMapping(settings) && [...settings.entries.keys()].find((name) => !kind.schema.attributes.has(name));
  if (stranger) throw failure("Invalid backend configuration", `The "${type}" backend has no setting "${stranger}".`);
  const { state, exists } = await (await kind.open(settings)).store(workspace).read();
  return exists ? new Map([...state.outputs].map(([name, { value }]) => [name, value])) : undefined;
};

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
