import { existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ProviderAddress } from "@terrace/addrs";
import type { Cache } from "../cache.ts";
import { allowsHash } from "./installed.ts";
import { executableIn } from "./layout.ts";
import { LOCK_FILE } from "./lock-file.ts";
import { hashFile, hashPackage } from "./package-hash.ts";
import type { ProviderPackage } from "./sources.ts";

interface Placement {
  readonly address: ProviderAddress;
  readonly found: ProviderPackage;
  readonly destination: string;
  /** The package must match one of these, if there are any. */
  readonly hashes: readonly string[];
  readonly cache: Cache;
}

/** Checks a package and puts it in place: a link to a folder, or an unpacked zip. A failure changes nothing. Gives its `h1:`. */
export async function placePackage({ address, found, destination, hashes, cache }: Placement): Promise<string> {
  mkdirSync(dirname(destination), { recursive: true });
  const staging = mkdtempSync(join(dirname(destination), ".staging-"));
  const draft = join(staging, "new");
  try {
    const isArchive = found.kind === "archive";
    if (isArchive) (await import("./unzip.ts")).unzip(found.path, draft);
    else symlinkSync(found.path, draft, "junction");
    const hash = hashPackage(draft, isArchive ? undefined : cache);
    if (!allowsHash({ hashes }, hash, isArchive ? `zh:${hashFile(found.path)}` : hash)) {
      throw new Error(`it matches none of the checksums in ${LOCK_FILE}`);
    }
    if (!executableIn(draft, address)) throw new Error("it holds no provider executable");
    // The mirror may be the data directory itself.
    if (existsSync(destination) && realpathSync(destination) === realpathSync(draft)) return hash;
    if (lstatSync(destination, { throwIfNoEntry: false })) renameSync(destination, join(staging, "old"));
    renameSync(draft, destination);
    return hash;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
