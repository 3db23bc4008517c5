import { join, resolve } from "node:path";
import {
  type Constraints,
  displayProvider,
  formatConstraints,
  formatVersion,
  type ProviderAddress,
  providerParts,
  twinProvider,
} from "@terrace/addrs";
import type { Diagnostic } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import type { WatchTransfer } from "@terrace/download";
import { type Surroundings, type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { type Cache, diskCache } from "../cache.ts";
import { type Choice, choose, fetchFrom, notOffered } from "./choice.ts";
import type { PluginCache } from "./cli-config.ts";
import { forEachProvider } from "./each-provider.ts";
import { installedPath, providersDirectory } from "./installed.ts";
import { currentPlatform, executableIn, unpackedPath } from "./layout.ts";
import { type Lock, type Locks, lockedHashes } from "./lock-file.ts";
import { hashPackage } from "./package-hash.ts";
import { cachePackage, inStaging, placePackage } from "./place-package.ts";
import type { Requirements } from "./requirements.ts";
import type { SourcesFor } from "./sources/source.ts";

/** A provider that is in place, and how it got there. */
export interface ReadyProvider {
  readonly address: ProviderAddress;
  readonly version: string;
  readonly origin: "earlier install" | "plugin cache" | "source";
  readonly hashes: readonly string[];
  /** The ID of the key that signed its checksum. */
  readonly signer?: string | undefined;
}

/** What to install, and from where. */
export interface InstallOptions extends SurroundingsOptions {
  readonly requirements: Requirements;
  readonly locks: Locks;
  readonly sources: SourcesFor;
  readonly dataDirectory: string;
  /** Chooses the newest allowed versions, whatever is locked. */
  readonly upgrade?: boolean | undefined;
  readonly pluginCache?: PluginCache | undefined;
  readonly watchTransfer?: WatchTransfer | undefined;
  onReady?(provider: ReadyProvider): void;
}

const OPTIONS = [
  "requirements",
  "locks",
  "sources",
  "dataDirectory",
  "upgrade",
  "pluginCache",
  "workingDirectory",
  "environment",
  "watchTransfer",
  "onReady",
];

type Installation = InstallOptions & Surroundings & { readonly cache: Cache };

const holds = (directory: string, address: ProviderAddress, hashes: readonly string[], cache: Cache): boolean =>
  hashes.length > 0 && !!executableIn(directory, address) && hashes.includes(hashPackage(directory, cache));

function reuse(installation: Installation, choice: Choice): ReadyProvider | undefined {
  const { locks, cache } = installation;
  const version = formatVersion(choice.version);
  for (const address of choice.addresses) {
    const hashes = lockedHashes(locks, address, version);
    const directory = installedPath(installation, address, version);
    if (holds(directory, address, hashes, cache)) return { address, version, hashes, origin: "earlier install" };
  }
  return undefined;
}

/**
 * The address whose lock judges a package that is offered under `offered`, and which it is installed under. The two public
 * registries stand in for each other, so a name that has no hashes of its own must not get past those of the other.
 */
function lockedAs(locks: Locks, { addresses, version }: Choice, offered: ProviderAddress): ProviderAddress {
  const hasHashes = (address: ProviderAddress) => lockedHashes(locks, address, formatVersion(version)).length > 0;
  return [offered, ...addresses].find(hasHashes) ?? offered;
}

const otherBuildAdvice = (address: ProviderAddress, offered: ProviderAddress): string =>
  `Those are for ${providerParts(address).host}, and this package is from ${providerParts(offered).host}, which may hold another build. ` +
  `To trust it too, run "terrace providers lock ${displayProvider(address)}", which adds an entry beside the present one. ` +
  "To keep to the locked build, offer that in a mirror or in the plugin cache";

async function installFrom(
  installation: Installation,
  choice: Choice,
  offered: ProviderAddress,
  saveTo: string,
): Promise<ReadyProvider | undefined> {
  const { locks, workingDirectory, pluginCache, cache, watchTransfer } = installation;
  const version = formatVersion(choice.version);
  const address = lockedAs(locks, choice, offered);
  const hashes = lockedHashes(locks, address, version);
  const destination = installedPath(installation, address, version);
  const link = (path: string, hashes: readonly string[]) =>
    placePackage({ address, found: { kind: "directory", path }, hashes, cache }, destination);

  const entry = pluginCache && unpackedPath(resolve(workingDirectory, pluginCache.directory), address, version);
  const isTrusted = pluginCache?.mayBreakLockFile && hashes.length === 0;
  if (entry && (isTrusted ? executableIn(entry, address) : holds(entry, address, hashes, cache))) {
    return { address, version, origin: "plugin cache", hashes: [...hashes, await link(entry, hashes)] };
  }
  const request = { address: offered, version: choice.version, platform: currentPlatform(), saveTo, watchTransfer };
  const found = await fetchFrom(choice, request);
  if (!found) return undefined;
  const standsIn = address !== offered;
  const advice = standsIn && address === choice.wanted ? otherBuildAdvice(address, offered) : undefined;
  const check = { address, found, hashes, cache, advice };
  const hash = await (entry && found.kind === "archive"
    ? link(entry, [await cachePackage(check, entry)])
    : placePackage(check, destination));
  // A lock that fits is left as it is, and one registry does not vouch for the other's packages.
  const vouched = standsIn || hashes.includes(hash) ? [] : (found.hashes ?? []);
  return { address, version, origin: "source", hashes: [...hashes, hash, ...vouched], signer: found.signer };
}

const obtain = (installation: Installation, choice: Choice): Promise<ReadyProvider> =>
  inStaging(providersDirectory(installation), async (staging) => {
    for (const address of choice.addresses) {
      const ready = await installFrom(installation, choice, address, join(staging, "package.zip"));
      if (ready) return ready;
    }
    throw notOffered(choice, currentPlatform());
  });

/** Installs one provider, and gives the entries that the lock file needs for it. */
async function installOne(installation: Installation, wanted: ProviderAddress, constraints: Constraints) {
  const choice = await choose(installation, wanted, constraints, currentPlatform());
  const ready = reuse(installation, choice) ?? (await obtain(installation, choice));
  installation.onReady?.(ready);
  const { address, version, hashes } = ready;
  const entries: [ProviderAddress, Lock][] = [
    [address, { version, hashes: [...new Set(hashes)], constraints: formatConstraints(constraints) }],
  ];
  // The other registry's hashes are kept for whoever uses it, unless that entry would pin an older choice.
  const twin = twinProvider(address) ?? "";
  const other = installation.locks.get(twin);
  const isKept = twin === wanted ? other?.version === version : !installation.requirements.has(twin);
  if (other && isKept) entries.push([twin, other]);
  return entries;
}

/**
 * Installs the required providers side by side, and gives the new locks. Write them only if there are no errors.
 * A provider that fails is a diagnostic, and does not stop the others. Only an unknown option rejects.
 */
export async function installProviders(options: InstallOptions): Promise<{ locks: Locks; diagnostics: Diagnostic[] }> {
  refuseUnknownOptions(options, OPTIONS, "installProviders");
  const surroundings = surroundingsOf(options);
  const installation = { ...options, ...surroundings, cache: diskCache(surroundings) };
  const { results, diagnostics } = await forEachProvider(installation, (wanted, constraints) =>
    installOne(installation, wanted, constraints),
  );
  return { locks: new Map(results), diagnostics };
}
