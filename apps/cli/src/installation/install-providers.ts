import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { displayProvider, OPENTOFU_HOST, twinProvider } from "@terrace/addrs";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import {
  installProviders,
  LOCK_FILE,
  type Locks,
  locksFor,
  providerSources,
  type ReadyProvider,
  type Requirements,
  readCliConfig,
  readLockFile,
  sameLocks,
  writeLockFile,
} from "@terrace/providers/node";
import type { Context } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import { withoutOverridden } from "./overrides.ts";
import { downloadProgress } from "./progress.ts";

export interface PluginOptions {
  readonly upgrade: boolean;
  /** As given with `-plugin-dir`, where an empty one forgets those from before. */
  readonly pluginDirectories: readonly string[];
  readonly keepLockFile: boolean;
}

export const signedBy = (signer: string | undefined): string =>
  signer ? `signed, key ID ${signer}` : "unauthenticated";

function describe({ address, version, origin, signer }: ReadyProvider): string {
  const name = `${displayProvider(address)} v${version}`;
  if (origin === "source") return `- Installed ${name} (${signedBy(signer)})`;
  return origin === "plugin cache"
    ? `- Using ${name} from the shared cache directory`
    : `- Using previously-installed ${name}`;
}

/** The user must learn when what runs is not the build that their lock file named. */
function otherBuilds(before: Locks, after: Locks): Diagnostic[] {
  const lines = [...after].flatMap(([address, { hashes }]) => {
    const twin = twinProvider(address) ?? "";
    const pinned = before.has(address) ? undefined : before.get(twin);
    return pinned && !pinned.hashes.some((hash) => hashes.includes(hash)) ? `\n  - ${displayProvider(twin)}` : [];
  });
  const detail = `Terrace downloads public providers from ${OPENTOFU_HOST}, whose builds of these have other checksums than were locked. They have entries of their own in ${LOCK_FILE}. To run Terraform's builds, use a mirror or the plugin cache.`;
  return lines.length > 0 ? [warning("Providers were installed from another registry", detail + lines.join(""))] : [];
}

async function install(
  { view, dataDirectory }: Context,
  required: Requirements,
  locks: Locks,
  options: PluginOptions,
): Promise<Locks> {
  const environment = process.env;
  const config = readCliConfig(environment);
  const { remaining, warnings } = withoutOverridden(config.overrides, required);
  await view.report([...config.warnings, ...warnings]);
  const { say, watchTransfer } = downloadProgress(view);
  const pluginDirectories = options.pluginDirectories.filter(Boolean);
  const installed = await installProviders({
    requirements: remaining,
    locks,
    dataDirectory,
    upgrade: options.upgrade,
    sources: providerSources({ config, pluginDirectories, environment }),
    pluginCache: pluginDirectories.length > 0 ? undefined : config.pluginCache,
    watchTransfer,
    onReady: (provider) => say(describe(provider)),
  });
  stopOnErrors(installed.diagnostics);
  await view.report(otherBuilds(locks, installed.locks));
  const overridden = [...required.keys()].filter((address) => !remaining.has(address));
  return new Map([...overridden.flatMap((address) => locksFor(locks, address)), ...installed.locks]);
}

/** Terraform keeps this record. As there, it has no say in a later `init`. */
function recordPluginPath(dataDirectory: string, given: readonly string[]): void {
  const [path, directories] = [join(dataDirectory, "plugin_path"), given.filter(Boolean)];
  if (directories.length > 0) {
    mkdirSync(dataDirectory, { recursive: true });
    writeFileSync(path, JSON.stringify(directories, null, 2));
  } else if (given.length > 0) rmSync(path, { force: true });
}

/** Installs the required plugins and brings the lock file up to date. Says whether that was created or changed. */
export async function installPlugins(
  context: Context,
  requirements: Requirements,
  options: PluginOptions,
): Promise<"created" | "changed" | undefined> {
  const before = readLockFile(LOCK_FILE);
  const after: Locks = requirements.size > 0 ? await install(context, requirements, before, options) : new Map();
  recordPluginPath(context.dataDirectory, options.pluginDirectories);
  if (sameLocks(before, after)) return undefined;
  if (!options.keepLockFile) {
    writeLockFile(LOCK_FILE, after);
    return before.size === 0 ? "created" : "changed";
  }
  const advice = 'Run "terrace init" without -lockfile=readonly to update it.';
  const faults = [
    ...[...after.keys()].filter((address) => !before.has(address)).map((address) => `lacks ${address}`),
    ...[...before.keys()].filter((address) => !after.has(address)).map((address) => `does not need ${address}`),
  ];
  if (faults.length > 0) {
    throw failure("Provider dependency changes detected", `${LOCK_FILE} ${faults.join(", and ")}. ${advice}`);
  }
  await context.view.report([warning("Provider lock file not updated", `${LOCK_FILE} lacks a checksum. ${advice}`)]);
  return undefined;
}
