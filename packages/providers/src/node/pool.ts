import { BUILT_IN_PROVIDER, type ProviderAddress } from "@terrace/addrs";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { inProcessPool } from "../in-process-pool.ts";
import type { InProcessProvider, ProviderPool } from "../provider.ts";
import { diskCache, NO_CACHE } from "./cache.ts";
import { findInstalled, verifiedExecutable } from "./install/installed.ts";
import type { Locks } from "./install/lock-file.ts";
import { overridingExecutable } from "./install/overrides.ts";
import { ProviderProcesses } from "./plugin/processes.ts";
import { reattachedProviders } from "./plugin/reattach.ts";

/** Where the installed providers are, and how to run them. They run in `workingDirectory`, with `environment`. */
export interface PoolOptions extends SurroundingsOptions {
  /** Usually `.terraform`. */
  readonly dataDirectory: string;
  readonly locks: Locks;
  /** From `dev_overrides`. These run unchecked, whatever is locked. */
  readonly overrides?: ReadonlyMap<ProviderAddress, string> | undefined;
  readonly builtIn?: InProcessProvider | undefined;
  /** Providers that will only check arguments and run functions. They start sooner, but `open` may then need a second process. */
  readonly unconfigured?: ReadonlySet<ProviderAddress> | undefined;
  /**
   * Gets what providers log when `TF_LOG` asks for it, unless that can be written to `TF_LOG_PATH`. It may hold secrets.
   * Without this, it goes to standard error.
   */
  readonly onLog?: ((chunk: Buffer) => void) | undefined;
  /** Gets the same one line at a time, without its end, in place of both `onLog` and `TF_LOG_PATH`. */
  readonly onLogLine?: ((address: ProviderAddress, line: string) => void) | undefined;
  /** How long to wait for a provider's handshake. A minute unless given. */
  readonly startTimeoutMs?: number | undefined;
  /** @deprecated It has no effect: every provider is reached with mutual TLS. */
  readonly tls?: boolean | undefined;
}

const OPTIONS = [
  "dataDirectory",
  "locks",
  "overrides",
  "builtIn",
  "unconfigured",
  "workingDirectory",
  "environment",
  "onLog",
  "onLogLine",
  "startTimeoutMs",
  "tls",
];

/**
 * A pool of the installed providers. Each is checked against its lock when it is first needed, before it runs; one that
 * is missing, altered or does not start rejects that call with `DiagnosticError`. Throws one for an unknown option.
 * A provider that `TF_REATTACH_PROVIDERS` names is not started: the pool connects to it, and leaves it running.
 */
export function pluginPool(given: PoolOptions): ProviderPool {
  refuseUnknownOptions(given, OPTIONS, "pluginPool");
  const onLog = given.onLog ?? ((chunk: Buffer) => void process.stderr.write(chunk));
  const options = { ...given, ...surroundingsOf(given), onLog };
  const { locks, builtIn, workingDirectory } = options;
  const reattached = reattachedProviders(options.environment);
  const cache = diskCache(options);
  const inProcess = inProcessPool(new Map(builtIn && [[BUILT_IN_PROVIDER, builtIn]]));
  const providers = new Map<ProviderAddress, ProviderProcesses>();

  function processesOf(address: ProviderAddress): ProviderProcesses {
    let processes = providers.get(address);
    const override = processes
      ? undefined
      : (reattached(address) ?? overridingExecutable(options.overrides, address, workingDirectory));
    if (override) {
      // A build changes too often for its schema to be kept.
      processes = new ProviderProcesses(address, override, NO_CACHE, options);
      providers.set(address, processes);
    }
    if (!processes) {
      const installed = findInstalled(options, locks, address);
      processes =
        providers.get(installed.address) ??
        new ProviderProcesses(installed.address, verifiedExecutable(installed, options, cache), cache, options);
      providers.set(address, processes).set(installed.address, processes);
    }
    return processes;
  }

  async function onAll(action: "stop" | "close"): Promise<void> {
    await Promise.all(Array.from(new Set(providers.values()), (processes) => processes[action]()));
  }

  const of = (address: ProviderAddress) => (address === BUILT_IN_PROVIDER ? inProcess : processesOf(address));
  return {
    schema: async (address) => of(address).schema(address),
    shared: async (address) => of(address).shared(address),
    open: async (address) => of(address).open(address),
    stop: () => onAll("stop"),
    close: () => onAll("close"),
  };
}
