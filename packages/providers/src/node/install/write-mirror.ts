import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { providerParts } from "@terrace/addrs";
import { writeAtomically } from "../atomic-write.ts";
import { LOCK_FILE, type Locks, lockedHashes } from "./lock-file.ts";
import { hashFile } from "./package-hash.ts";
import type { PlatformPackage } from "./platforms.ts";

function addToIndex(path: string, field: string, key: string, entry: object): void {
  const before: unknown = existsSync(path) ? JSON.parse(readFileSync(path, "utf8"))?.[field] : {};
  const entries = Object.entries({ ...Object(before), [key]: entry }).sort(([a], [b]) => (a < b ? -1 : 1));
  writeAtomically(path, JSON.stringify({ [field]: Object.fromEntries(entries) }, null, 2));
}

/** Adds a zip to a folder that is both a packed filesystem mirror and, when served, a network mirror. */
export function addToMirror(
  root: string,
  { address, version, platform, hash, found }: PlatformPackage,
  locks: Locks,
): void {
  // A lock with only h1: hashes may simply not know this platform. One with zh: hashes knows them all.
  const locked = lockedHashes(locks, address, version);
  const isComplete = locked.some((other) => other.startsWith("zh:"));
  if (isComplete && !locked.includes(hash) && !locked.includes(`zh:${hashFile(found.path)}`)) {
    throw new Error(`its package for ${platform} matches none of the checksums in ${LOCK_FILE}`);
  }
  const url = `terraform-provider-${providerParts(address).type}_${version}_${platform}.zip`;
  writeAtomically(join(root, address, url), readFileSync(found.path));
  addToIndex(join(root, address, `${version}.json`), "archives", platform, { hashes: [hash], url });
  addToIndex(join(root, address, "index.json"), "versions", version, {});
}
