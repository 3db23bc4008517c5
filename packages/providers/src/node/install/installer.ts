import {
  BUILT_IN_PROVIDER,
  type Constraints,
  compareVersions,
  DEFAULT_HOST,
  displayProvider,
  formatConstraints,
  formatVersion,
  type ProviderAddress,
  parseVersion,
  providerParts,
  satisfies,
  twinProvider,
  type Version,
} from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, error, isDiagnosticError, messageOf } from "@terrace/diagnostics";
import { type Cache, diskCache, type Environment } from "../cache.ts";
import { allowsHash, installedPackages, installedPath, locksFor } from "./installed.ts";
import { currentPlatform } from "./layout.ts";
import type { Lock, Locks } from "./lock-file.ts";
import { hashPackage } from "./package-hash.ts";
import { placePackage } from "./place-package.ts";
import { outdatedLock, type Requirements } from "./requirements.ts";
import type { SourcesFor } from "./source-selection.ts";

/** What to install, and from where. */
export interface InstallOptions {
  readonly requirements: Requirements;
  readonly locks: Locks;
  readonly sources: SourcesFor;
  readonly dataDirectory: string;
  /** Chooses the newest allowed versions, whatever is locked. */
  readonly upgrade?: boolean | undefined;
  readonly environment?: Environment | undefined;
  /** Told of each provider once it is in place. `reused` means that it was there already. */
  onReady?(address: ProviderAddress, version: string, reused: boolean): void;
}

interface Choice {
  readonly address: ProviderAddress;
  readonly version: Version;
}

type Installation = InstallOptions & { readonly cache: Cache };

const unavailable = (address: ProviderAddress, fault: string): DiagnosticError =>
  new DiagnosticError(error("Failed to query available provider packages", `${displayProvider(address)} ${fault}`));

const searched = (sources: SourcesFor, address: ProviderAddress): string =>
  sources(address)
    .map(({ name }) => name)
    .join(", ") || "any place that provider_installation allows for it";

/** An address with no host of its own is also looked for under OpenTofu's, first if the lock file names that one. */
function addressesToSearch(locks: Locks, address: ProviderAddress): ProviderAddress[] {
  const twin = providerParts(address).host === DEFAULT_HOST ? twinProvider(address) : undefined;
  if (!twin) return [address];
  return locks.has(twin) && !locks.has(address) ? [twin, address] : [address, twin];
}

async function chooseNewest({ locks, sources }: Installation, wanted: ProviderAddress, constraints: Constraints) {
  for (const address of addressesToSearch(locks, wanted)) {
    const offered = (await Promise.all(sources(address).map((source) => source.versions(address)))).flat();
    if (offered.length === 0) continue;
    const version = offered.sort(compareVersions).findLast((candidate) => satisfies(candidate, constraints));
    if (version) return { address, version };
    const newest = offered.slice(-5).map((candidate) => formatVersion(candidate));
    const rule = constraints.terms.length > 0 ? `"${formatConstraints(constraints)}"` : "the rule against pre-releases";
    throw unavailable(wanted, `has no version that meets ${rule}. The newest on offer: ${newest.join(", ")}.`);
  }
  const advice = "If its name or namespace is wrong, give its source in required_providers.";
  throw unavailable(wanted, `was not found for ${currentPlatform()} in ${searched(sources, wanted)}. ${advice}`);
}

/** The lock of the chosen package, if that is in place already and the lock vouches for it. */
function reusable({ dataDirectory, locks, cache }: Installation, { address, version }: Choice): Lock | undefined {
  const [installed] = installedPackages(dataDirectory, locks, address);
  if (installed?.address !== address || installed.lock.version !== formatVersion(version)) return undefined;
  const { lock, directory } = installed;
  return lock.hashes.length > 0 && allowsHash(lock, hashPackage(directory, cache)) ? lock : undefined;
}

async function fetchPackage(installation: Installation, choice: Choice): Promise<Lock> {
  const { sources, locks, dataDirectory, cache } = installation;
  const { address } = choice;
  const version = formatVersion(choice.version);
  const locked = locks.get(address);
  const hashes = locked?.version === version ? locked.hashes : [];
  for (const source of sources(address)) {
    const found = await source.fetch(address, choice.version);
    if (!found) continue;
    const destination = installedPath(dataDirectory, address, version);
    const hash = await placePackage({ address, found, destination, hashes, cache }).catch((thrown) => {
      throw new Error(`${found.path} was refused: ${messageOf(thrown)}`);
    });
    return { version, hashes: [...new Set([...hashes, hash, ...(found.hashes ?? [])])] };
  }
  const advice = 'Run "terrace init -upgrade" to choose another version.';
  throw unavailable(
    address,
    `${version} was not found for ${currentPlatform()} in ${searched(sources, address)}. ${advice}`,
  );
}

function lockedChoice({ dataDirectory, locks }: Installation, wanted: ProviderAddress, constraints: Constraints) {
  const [first] = locksFor(locks, wanted);
  const version = first && parseVersion(first[1].version);
  if (!first || !version) return undefined;
  const fault = outdatedLock(first[1], constraints);
  if (fault) throw unavailable(wanted, fault);
  return { address: installedPackages(dataDirectory, locks, wanted)[0]?.address ?? first[0], version };
}

/** Installs one provider, and gives the entries that the lock file needs for it. */
async function installOne(installation: Installation, wanted: ProviderAddress, constraints: Constraints) {
  if (providerParts(wanted).namespace === "-") {
    throw unavailable(wanted, "is an address from before Terraform 0.13. Replace it with state replace-provider.");
  }
  const choice: Choice =
    (installation.upgrade ? undefined : lockedChoice(installation, wanted, constraints)) ??
    (await chooseNewest(installation, wanted, constraints));
  const reused = reusable(installation, choice);
  const lock = reused ?? (await fetchPackage(installation, choice));
  installation.onReady?.(choice.address, lock.version, reused !== undefined);
  const entries = new Map([[choice.address, { ...lock, constraints: formatConstraints(constraints) } as Lock]]);
  // The other registry's hashes are kept for whoever uses it, unless that entry would pin an older choice.
  const twin = twinProvider(choice.address) ?? "";
  const other = installation.locks.get(twin);
  const pinsOlderChoice = twin === wanted && other?.version !== lock.version;
  return other && !pinsOlderChoice && (twin === wanted || !installation.requirements.has(twin))
    ? entries.set(twin, other)
    : entries;
}

/** Installs the required providers side by side, and gives the new locks. Write them only if there are no errors. */
export async function installProviders(options: InstallOptions): Promise<{ locks: Locks; diagnostics: Diagnostic[] }> {
  const installation = { ...options, cache: diskCache(options.environment ?? process.env) };
  const wanted = [...options.requirements].filter(([address]) => address !== BUILT_IN_PROVIDER);
  const results = await Promise.all(
    wanted.map(async ([address, constraints]) => {
      try {
        return { entries: await installOne(installation, address, constraints), problems: [] };
      } catch (thrown) {
        const detail = `${displayProvider(address)} cannot be installed. ${messageOf(thrown)}.`;
        const problems = isDiagnosticError(thrown) ? thrown.diagnostics : [error("Failed to install provider", detail)];
        return { entries: [], problems };
      }
    }),
  );
  return {
    locks: new Map(results.flatMap(({ entries }) => [...entries])),
    diagnostics: results.flatMap(({ problems }) => problems),
  };
}
