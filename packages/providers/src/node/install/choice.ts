import {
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
import { DiagnosticError, error } from "@terrace/diagnostics";
import { locksFor } from "./installed.ts";
import { type Locks, lockedHashes } from "./lock-file.ts";
import { outdatedLock } from "./requirements.ts";
import type { PackageRequest, ProviderSource, SourcesFor } from "./sources/source.ts";

/** A version of a required provider, and the addresses to look for it under, in order. */
export interface Choice {
  readonly wanted: ProviderAddress;
  readonly version: Version;
  readonly addresses: readonly ProviderAddress[];
  sourcesOf(address: ProviderAddress): readonly ProviderSource[];
}

interface Search {
  readonly locks: Locks;
  readonly sources: SourcesFor;
  readonly upgrade?: boolean | undefined;
}

const unavailable = (address: ProviderAddress, fault: string): DiagnosticError =>
  new DiagnosticError(error("Failed to query available provider packages", `${displayProvider(address)} ${fault}`));

function searched({ addresses, sourcesOf }: Pick<Choice, "addresses" | "sourcesOf">): string {
  const names = new Set(addresses.flatMap(sourcesOf).map(({ name }) => name));
  return [...names].join(", ") || "any place that provider_installation allows for it";
}

/** An address with no host of its own is also looked for under OpenTofu's, first if the lock file names that one. */
function addressesToSearch(locks: Locks, address: ProviderAddress): ProviderAddress[] {
  const twin = providerParts(address).host === DEFAULT_HOST ? twinProvider(address) : undefined;
  if (!twin) return [address];
  return locks.has(twin) && !locks.has(address) ? [twin, address] : [address, twin];
}

async function newest({ locks, sources }: Search, wanted: ProviderAddress, constraints: Constraints, platform: string) {
  const addresses = addressesToSearch(locks, wanted);
  const sourcesOf = (address: ProviderAddress) => sources(address, wanted);
  const offered: Version[] = [];
  let hasAskedRegistry = false;
  for (const address of addresses) {
    // Once one name is found, the other serves only to reach the public registry.
    const asked = sourcesOf(address).filter(
      ({ isRegistry }) => offered.length === 0 || (isRegistry && !hasAskedRegistry),
    );
    const lists = await Promise.all(asked.map((source) => source.versions(address, platform)));
    hasAskedRegistry = lists.some((list, at) => list.length > 0 && asked[at]?.isRegistry);
    offered.push(...lists.flat());
  }
  const version = offered.sort(compareVersions).findLast((candidate) => satisfies(candidate, constraints));
  if (version) return { wanted, version, addresses, sourcesOf };
  if (offered.length === 0) {
    const advice = "If its name or namespace is wrong, give its source in required_providers.";
    throw unavailable(wanted, `was not found for ${platform} in ${searched({ addresses, sourcesOf })}. ${advice}`);
  }
  const latest = [...new Set(offered.map((candidate) => formatVersion(candidate)))].slice(-5);
  const rule = constraints.terms.length > 0 ? `"${formatConstraints(constraints)}"` : "the rule against pre-releases";
  throw unavailable(wanted, `has no version that meets ${rule}. The newest on offer: ${latest.join(", ")}.`);
}

/** The locked version, or else the newest that is allowed. Rejects with `DiagnosticError` if there is none. */
export async function choose(
  search: Search,
  wanted: ProviderAddress,
  constraints: Constraints,
  platform: string,
): Promise<Choice> {
  if (providerParts(wanted).namespace === "-") {
    throw unavailable(wanted, "is an address from before Terraform 0.13. Replace it with state replace-provider.");
  }
  const [first] = search.upgrade ? [] : locksFor(search.locks, wanted);
  const version = first && parseVersion(first[1].version);
  if (!first || !version) return newest(search, wanted, constraints, platform);
  const [address, lock] = first;
  const fault = outdatedLock(lock, constraints);
  if (fault) throw unavailable(wanted, fault);
  // A lock under Terraform's host may need OpenTofu's build. Until that is locked too, only the registry can vouch
  // for it: "providers lock" would otherwise trust whatever a mirror offers under the other name.
  const addresses = address === wanted ? addressesToSearch(search.locks, wanted) : [address];
  const isPinned = (name: ProviderAddress) =>
    name === address || lockedHashes(search.locks, name, lock.version).length > 0;
  const sourcesOf = (name: ProviderAddress) =>
    search.sources(name, wanted).filter(({ isRegistry }) => isRegistry || isPinned(name));
  return { wanted, version, addresses, sourcesOf };
}

/** Asks the sources in turn for a package under one address. */
export async function fetchFrom({ sourcesOf }: Choice, request: PackageRequest) {
  for (const source of sourcesOf(request.address)) {
    const found = await source.fetch(request);
    if (found) return found;
  }
  return undefined;
}

export function notOffered(choice: Choice, platform: string): DiagnosticError {
  const advice = 'Constrain it to another version, or run "terrace init -upgrade" to choose again.';
  return unavailable(
    choice.wanted,
    `${formatVersion(choice.version)} was not found for ${platform} in ${searched(choice)}. ${advice}`,
  );
}
