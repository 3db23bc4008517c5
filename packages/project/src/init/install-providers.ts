import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { displayProvider } from "@terrace/addrs";
import { warning } from "@terrace/diagnostics";
import { openNetwork } from "@terrace/download";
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
import { writeAtomically } from "@terrace/system";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { withoutOverridden } from "../providers/overrides.ts";
import { cliFilesOf } from "./cli-files.ts";
import { watchDownloads } from "./downloads.ts";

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

async function install(session: Session, required: Requirements, locks: Locks, options: PluginOptions): Promise<Locks> {
  const { dataDirectory, surroundings } = session;
  const { workingDirectory, environment } = surroundings;
  const cliFiles = () => cliFilesOf(session);
  const config = readCliConfig(environment, { workingDirectory, cliFiles });
  const network = openNetwork({ ...surroundings, cliFiles });
  const { remaining, warnings } = withoutOverridden(session, config.overrides, required);
  session.report([...config.warnings, ...warnings]);
  const pluginDirectories = options.pluginDirectories.filter(Boolean);
  const installed = await installProviders({
    requirements: remaining,
    locks,
    dataDirectory,
    ...surroundings,
    upgrade: options.upgrade,
    sources: providerSources({ config, pluginDirectories, network, ...surroundings }),
    pluginCache: pluginDirectories.length > 0 ? undefined : config.pluginCache,
    watchTransfer: watchDownloads(session),
    onReady: (ready) =>
      session.emit({
        type: "provider_ready",
        provider: ready.address,
        version: ready.version,
        message: describe(ready),
      }),
  });
  stopOnErrors(installed.diagnostics);
  const overridden = [...required.keys()].filter((address) => !remaining.has(address));
  return new Map([...overridden.flatMap((address) => locksFor(locks, address)), ...installed.locks]);
}

/** Terraform keeps this record. As there, it has no say in a later `init`. */
function recordPluginPath(session: Session, given: readonly string[]): void {
  const dataDirectory = session.onDisk(session.dataDirectory);
  const [path, directories] = [join(dataDirectory, "plugin_path"), given.filter(Boolean)];
  if (directories.length > 0) {
    mkdirSync(dataDirectory, { recursive: true });
    writeAtomically(path, JSON.stringify(directories, null, 2));
  } else if (given.length > 0) rmSync(path, { force: true });
}

/** Installs the required plugins and brings the lock file up to date. Says whether that was created or changed. */
export async function installPlugins(
  session: Session,
  requirements: Requirements,
  options: PluginOptions,
): Promise<"created" | "changed" | "unchanged"> {
  const { workingDirectory } = session.surroundings;
  const before = readLockFile(LOCK_FILE, { workingDirectory });
  const after: Locks = requirements.size > 0 ? await install(session, requirements, before, options) : new Map();
  recordPluginPath(session, options.pluginDirectories);
  if (sameLocks(before, after)) return "unchanged";
  if (!options.keepLockFile) {
    writeLockFile(LOCK_FILE, after, { workingDirectory });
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
  session.report([warning("Provider lock file not updated", `${LOCK_FILE} lacks a checksum. ${advice}`)]);
  return "unchanged";
}
