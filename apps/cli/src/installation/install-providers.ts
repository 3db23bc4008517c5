import { displayProvider } from "@terrace/addrs";
import { warning } from "@terrace/diagnostics";
import {
  installProviders,
  LOCK_FILE,
  type Locks,
  providerSources,
  type Requirements,
  readCliConfig,
  readLockFile,
  sameLocks,
  writeLockFile,
} from "@terrace/providers/node";
import type { Context } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import { refuseOverrides } from "./requirements.ts";

export interface PluginOptions {
  readonly upgrade: boolean;
  readonly pluginDirectories: readonly string[];
  readonly keepLockFile: boolean;
}

async function install(
  { view, dataDirectory }: Context,
  requirements: Requirements,
  locks: Locks,
  options: PluginOptions,
) {
  const environment = process.env;
  const config = readCliConfig(environment);
  refuseOverrides(config, requirements);
  await view.report(config.warnings);
  if (config.usesPluginCache) {
    const detail =
      "Terrace does not use plugin_cache_dir or TF_PLUGIN_CACHE_DIR. To install from it, pass it as -plugin-dir.";
    await view.report([warning("The plugin cache is not used", detail)]);
  }
  const installed = await installProviders({
    requirements,
    locks,
    dataDirectory,
    upgrade: options.upgrade,
    sources: providerSources({ config, pluginDirectories: options.pluginDirectories, environment }),
    onReady: (address, version, reused) =>
      view.say(`- ${reused ? "Using previously-installed" : "Installed"} ${displayProvider(address)} v${version}`),
  });
  stopOnErrors(installed.diagnostics);
  return installed.locks;
}

/** Installs the required plugins and brings the lock file up to date. Says whether that was created or changed. */
export async function installPlugins(
  context: Context,
  requirements: Requirements,
  options: PluginOptions,
): Promise<"created" | "changed" | undefined> {
  const before = readLockFile(LOCK_FILE);
  const after: Locks = requirements.size > 0 ? await install(context, requirements, before, options) : new Map();
  if (sameLocks(before, after)) return undefined;
  if (!options.keepLockFile) {
    writeLockFile(LOCK_FILE, after);
    return before.size === 0 ? "created" : "changed";
  }
  const advice = 'Run "terrace init" without -lockfile=readonly to update it.';
  if (before.size !== after.size || [...after.keys()].some((address) => !before.has(address))) {
    throw failure(
      "Provider dependency changes detected",
      `${LOCK_FILE} lists other providers than are needed. ${advice}`,
    );
  }
  await context.view.report([warning("Provider lock file not updated", `${LOCK_FILE} lacks a checksum. ${advice}`)]);
  return undefined;
}
