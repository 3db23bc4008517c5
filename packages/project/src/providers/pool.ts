import type { ModuleTree } from "@terrace/config";
import { loadSchemas } from "@terrace/engine";
import { builtInProvider } from "@terrace/providers";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import type { Session } from "../call/session.ts";
import { remoteStateReader } from "../state/remote-state.ts";
import { type InstalledProviders, installedProviders, type Needs } from "./installed.ts";

/** Does some work with the providers of a configuration and a state. None of them outlives it. */
export async function withProviders<T>(
  session: Session,
  needs: Omit<Needs, "builtIn">,
  work: (providers: InstalledProviders) => Promise<T>,
): Promise<T> {
  const builtIn = builtInProvider({ readRemoteState: remoteStateReader(session) });
  const providers = await installedProviders(session, { ...needs, builtIn });
  session.report(providers.warnings);
  const forget = session.interrupts.on({ stop: () => providers.pool.stop(), abandon: () => providers.pool.close() });
  try {
    const pool = session.log && (await import("../log/watch.ts")).watchedPool(session.log, providers.pool);
    return await work(pool ? { ...providers, pool } : providers);
  } finally {
    await providers.pool.close();
    forget();
  }
}

export const schemasFor = (session: Session, tree: ModuleTree | undefined, state: State): Promise<Schemas> =>
  withProviders(session, { tree, state }, ({ pool }) => loadSchemas(pool, tree, state));
