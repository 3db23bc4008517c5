import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { providerParts } from "@terrace/addrs";
import { pathIn, writeAtomically } from "@terrace/system";
import { type DirectoryOption, workingDirectoryOf } from "./directory-option.ts";
import { LOCK_FILE, type Locks, lockedHashes } from "./lock-file.ts";
import { hashFile } from "./package-hash.ts";
import type { PlatformPackage } from "./platforms.ts";

function addToIndex(path: string, field: string, key: string, entry: object): void {
  const before: unknown = existsSync(path) ? JSON.parse(readFileSync(path, "utf8"))?.[field] : {};
  const entries = Object.entries({ ...Object(before), [key]: entry }).sort(([a], [b]) => (a < b ? -1 : 1));
  writeAtomically(path, JSON.stringify({ [field]: Object.fromEntries(entries) }, null, 2));
}

/**
 * Adds a zip to a folder that is both a packed filesystem mirror and, when served, a network mirror. For `onPackage` of
 * `lockProviders`: it throws an `Error` whose message is a clause if `locks` rules the package out.
 */
export function addToMirror(
  root: string,
  { address, version, platform, hash, found }: PlatformPackage,
  locks: Locks,
  options: DirectoryOption = {},
): void {
  const folder = join(pathIn(workingDirectoryOf(options, "addToMirror"), root), address);
  // A lock with only h1: hashes may simply not know this platform. One with zh: hashes knows them all.
  const locked = lockedHashes(locks, address, version);
  const isComplete = locked.some((other) => other.startsWith("zh:"));
  if (isComplete && !locked.includes(hash) && !locked.includes(`zh:${hashFile(found.path)}`)) {
    throw new Error(`its package for ${platform} matches none of the checksums in ${LOCK_FILE}`);
  }
  const url = `terraform-provider-${providerParts(address).type}_${version}_${platform}.zip`;
  mkdirSync(folder, { recursive: true });
  writeAtomically(join(folder, url), readFileSync(found.path));
  addToIndex(join(folder, `${version}.json`), "archives", platform, { hashes: [hash], url });
  addToIndex(join(folder, "index.json"), "versions", version, {});
}
