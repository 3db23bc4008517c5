import { existsSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ProviderAddress } from "@terrace/addrs";
import { extractArchive, stagingDirectory, swapIn } from "@terrace/download";
import { linkOrCopyFolder } from "@terrace/system/internal";
import type { Cache } from "../cache.ts";
import { allowsHash } from "./installed.ts";
import { executableIn } from "./layout.ts";
import { LOCK_FILE } from "./lock-file.ts";
import { hashFile, hashPackage } from "./package-hash.ts";
import { LIMITS, type ProviderPackage } from "./sources/source.ts";

interface Check {
  readonly address: ProviderAddress;
  readonly found: ProviderPackage;
  /** From the lock file. The package must match one of these, if there are any. */
  readonly hashes: readonly string[];
  readonly cache?: Cache | undefined;
  /** What the user can do if it matches none. */
  readonly advice?: string | undefined;
}

/** Does some work in a staging folder in `parent`, which is then removed. */
export async function inStaging<Result>(parent: string, work: (staging: string) => Promise<Result>): Promise<Result> {
  const staging = stagingDirectory(parent);
  return work(staging).finally(() => rmSync(staging, { recursive: true, force: true }));
}

/** Makes `draft` a link to a folder, or an unpacked zip, and checks it. Gives its `h1:`. */
export async function draftPackage({ address, found, hashes, cache, advice }: Check, draft: string): Promise<string> {
  const { kind, path, promised = [] } = found;
  if (kind === "archive") await extractArchive(path, draft, { format: "zip", asPrograms: true, ...LIMITS });
  else linkOrCopyFolder(path, draft);
  const hash = hashPackage(draft, kind === "archive" ? undefined : cache);
  const passes = (hashes: readonly string[]): boolean =>
    allowsHash({ hashes }, hash) || (kind === "archive" && hashes.includes(`zh:${hashFile(path)}`));
  if (!passes(promised)) throw new Error("its package matches none of the checksums that the mirror lists");
  if (!passes(hashes)) {
    const usual = 'If they are all for other platforms, add this one with "terrace providers lock"';
    throw new Error(`its package matches none of the checksums in ${LOCK_FILE}. ${advice ?? usual}`);
  }
  if (!executableIn(draft, address)) throw new Error("its package holds no provider executable");
  return hash;
}

/** Checks a package and puts it in place. A failure changes nothing. Gives its `h1:`. */
export const placePackage = (check: Check, destination: string): Promise<string> =>
  inStaging(dirname(destination), async (staging) => {
    const draft = join(staging, "new");
    const hash = await draftPackage(check, draft);
    // The mirror may be the data directory itself.
    if (!existsSync(destination) || realpathSync(destination) !== realpathSync(draft)) swapIn(draft, destination);
    return hash;
  });

/** The same for the plugin cache, which other runs use meanwhile: an entry appears whole, and a good one is never touched. */
export const cachePackage = (check: Check, entry: string): Promise<string> =>
  inStaging(dirname(entry), async (staging) => {
    const draft = join(staging, "new");
    const hash = await draftPackage(check, draft);
    for (let attempt = 1; ; attempt++) {
      try {
        if (!existsSync(entry)) renameSync(draft, entry);
        else if (hashPackage(entry, check.cache) !== hash) swapIn(draft, entry);
        return hash;
      } catch (thrown) {
        // Another run got there first.
        if (attempt === 3) throw thrown;
      }
    }
  });
