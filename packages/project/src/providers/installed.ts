import { BUILT_IN_PROVIDER, type ProviderAddress } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { type Diagnostic, DiagnosticError } from "@terrace/diagnostics";
import { type InProcessProvider, inProcessPool, type ProviderPool } from "@terrace/providers";
import type { State } from "@terrace/state";
import type { Session } from "../call/session.ts";
import { requiredPlugins } from "./requirements.ts";

export interface InstalledProviders {
  readonly pool: ProviderPool;
  /** The locks of the plugins that are needed. */
  readonly locked: ReadonlyMap<ProviderAddress, { version: string; hashes: string[] }>;
  readonly warnings: readonly Diagnostic[];
}

/** What a call wants providers for. */
export interface Needs {
  readonly tree?: ModuleTree | undefined;
  readonly state?: State | undefined;
  readonly builtIn: InProcessProvider;
  /** Whether a provider is expected only to check arguments. */
  readonly staysUnconfigured?: ((address: ProviderAddress) => boolean) | undefined;
}

/** The providers that `init` installed. Nothing starts yet. Rejects if the lock file does not fit the configuration. */
export async function installedProviders(session: Session, options: Needs): Promise<InstalledProviders> {
  const { dataDirectory, surroundings } = session;
  const { workingDirectory, environment } = surroundings;
  const { tree, state, builtIn, staysUnconfigured } = options;
  const required = requiredPlugins(tree, state);
  if (required.size === 0)
    return { pool: inProcessPool(new Map([[BUILT_IN_PROVIDER, builtIn]])), locked: new Map(), warnings: [] };

  const { checkLocks, LOCK_FILE, locksFor, pluginPool, readCliConfig, readLockFile } = await import(
    "@terrace/providers/node"
  );
  const { overrides } = readCliConfig(environment, { workingDirectory });
  const { withoutOverridden } = await import("./overrides.ts");
  const { remaining, warnings } = withoutOverridden(session, overrides, required);
  const stored = readLockFile(LOCK_FILE, { workingDirectory });
  // A provider that only the state names may never be needed, so the pool reports it when it is.
  const problems = checkLocks(
    stored,
    new Map([...requiredPlugins(tree)].filter(([address]) => remaining.has(address))),
  );
  if (problems.length > 0) throw new DiagnosticError(problems);
  const locks = new Map([...remaining.keys()].flatMap((address) => locksFor(stored, address)));
  const locked = new Map(
    Array.from(locks, ([address, { version, hashes }]) => [address, { version, hashes: [...hashes] }]),
  );
  const unconfigured = new Set(
    [...remaining.keys()].flatMap((address) =>
      staysUnconfigured?.(address) ? locksFor(stored, address).map(([name]) => name) : [],
    ),
  );
  const onLogLine = (address: ProviderAddress, line: string) => session.log?.fromProvider(address, line);
  return {
    pool: pluginPool({ dataDirectory, locks, overrides, builtIn, unconfigured, onLogLine, ...surroundings }),
    locked,
    warnings,
  };
}
