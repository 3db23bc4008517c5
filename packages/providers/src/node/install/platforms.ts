import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Constraints, formatConstraints, formatVersion, type ProviderAddress } from "@terrace/addrs";
import type { Diagnostic } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import type { WatchTransfer } from "@terrace/download";
import { type SurroundingsOptions, surroundingsOf, temporaryDirectoryOf } from "@terrace/system";
import { choose, fetchFrom, notOffered } from "./choice.ts";
import { forEachProvider } from "./each-provider.ts";
import { type Locks, lockedHashes } from "./lock-file.ts";
import { draftPackage } from "./place-package.ts";
import type { Requirements } from "./requirements.ts";
import type { ProviderPackage, SourcesFor } from "./sources/source.ts";

/** A package that was fetched and checked, but not installed. */
export interface PlatformPackage {
  readonly address: ProviderAddress;
  readonly version: string;
  readonly platform: string;
  /** Its `h1:`. */
  readonly hash: string;
  readonly found: ProviderPackage;
}

/** Which packages to fetch. Versions are those that `locks` has, or else the newest allowed. */
export interface PlatformOptions extends SurroundingsOptions {
  readonly requirements: Requirements;
  readonly locks: Locks;
  readonly sources: SourcesFor;
  /** At least one, such as `darwin_arm64`. */
  readonly platforms: readonly string[];
  readonly watchTransfer?: WatchTransfer | undefined;
  /** Its file lasts only until this returns. */
  onPackage?(fetched: PlatformPackage): void;
}

const OPTIONS = [
  "requirements",
  "locks",
  "sources",
  "platforms",
  "workingDirectory",
  "environment",
  "watchTransfer",
  "onPackage",
];

async function fetchAll(options: PlatformOptions, wanted: ProviderAddress, constraints: Constraints, scratch: string) {
  const { platforms, watchTransfer } = options;
  const choice = await choose(options, wanted, constraints, platforms[0] ?? "");
  const [saveTo, draft] = [join(scratch, "package.zip"), join(scratch, "unpacked")];
  async function fetchFor(platform: string): Promise<PlatformPackage> {
    for (const address of choice.addresses) {
      const found = await fetchFrom(choice, { address, version: choice.version, platform, saveTo, watchTransfer });
      if (!found) continue;
      const hash = await draftPackage({ address, found, hashes: [] }, draft);
      rmSync(draft, { recursive: true });
      return { address, version: formatVersion(choice.version), platform, hash, found };
    }
    throw notOffered(choice, platform);
  }
  const packages: (PlatformPackage & { constraints: string })[] = [];
  for (const platform of platforms) {
    const fetched = await fetchFor(platform);
    options.onPackage?.(fetched);
    packages.push({ ...fetched, constraints: formatConstraints(constraints) });
  }
  return packages;
}

/**
 * Fetches packages for several platforms, and gives `locks` with their hashes added. Nothing is installed.
 * A provider that fails is a diagnostic, and does not stop the others. Only an unknown option rejects.
 */
export async function lockProviders(options: PlatformOptions): Promise<{ locks: Locks; diagnostics: Diagnostic[] }> {
  refuseUnknownOptions(options, OPTIONS, "lockProviders");
  const surroundings = surroundingsOf(options);
  const { results, diagnostics } = await forEachProvider({ ...options, ...surroundings }, (wanted, constraints) => {
    const scratch = mkdtempSync(join(temporaryDirectoryOf(surroundings), "terrace-"));
    return fetchAll(options, wanted, constraints, scratch).finally(() => rmSync(scratch, { recursive: true }));
  });
  const locks = new Map(options.locks);
  for (const { address, version, constraints, hash, found } of results) {
    const hashes = new Set([...lockedHashes(locks, address, version), hash, ...(found.hashes ?? [])]);
    locks.set(address, { version, constraints, hashes: [...hashes] });
  }
  return { locks, diagnostics };
}
