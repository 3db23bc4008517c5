import { BUILT_IN_PROVIDER, type ProviderAddress } from "@terrace/addrs";
import { inProcessPool } from "../in-process-pool.ts";
import type { InProcessProvider, ProviderPool } from "../provider.ts";
import { diskCache } from "./cache.ts";
import { findInstalled, verifiedExecutable } from "./install/installed.ts";
import type { Locks } from "./install/lock-file.ts";
import { overridingExecutable } from "./install/overrides.ts";
import type { LaunchOptions } from "./plugin/launch.ts";
import { ProviderProcesses } from "./plugin/processes.ts";

/** Where the installed providers are, and how to run them. */
export interface PoolOptions extends Partial<LaunchOptions> {
  /** Usually `.terraform`. */
  readonly dataDirectory: string;
  readonly locks: Locks;
  /** From `dev_overrides`. These run unchecked, whatever is locked. */
  readonly overrides?: ReadonlyMap<ProviderAddress, string> | undefined;
  readonly builtIn?: InProcessProvider | undefined;
}

/** A pool of the installed providers. Each is checked against its lock when it is first needed, before it runs. */
export function pluginPool(options: PoolOptions): ProviderPool {
  const { dataDirectory, locks, builtIn, environment = process.env } = options;
  const cache = diskCache(environment);
  const inProcess = inProcessPool(new Map(builtIn && [[BUILT_IN_PROVIDER, builtIn]]));
  const providers = new Map<ProviderAddress, ProviderProcesses>();

  function processesOf(address: ProviderAddress): ProviderProcesses {
    let processes = providers.get(address);
    const override = processes ? undefined : overridingExecutable(options.overrides, address);
    if (override) {
      // A build changes too often for its schema to be kept.
      processes = new ProviderProcesses(address, override, diskCache({ TERRACE_CACHE: "off" }), {
        ...options,
        environment,
      });
      providers.set(address, processes);
    }
    if (!processes) {
      const installed = findInstalled(dataDirectory, locks, address);
      processes =
        providers.get(installed.address) ??
        new ProviderProcesses(installed.address, verifiedExecutable(installed, cache), cache, {
          ...options,
          environment,
        });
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
