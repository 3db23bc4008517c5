import { mkdirSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { digest, homeOf, type Surroundings, writeAtomically } from "@terrace/system";

/** Results that are slow to compute. An entry that cannot be read or written is simply a miss. */
export interface Cache {
  read(kind: string, key: string): Buffer | undefined;
  write(kind: string, key: string, content: Uint8Array): void;
}

const DIGEST_SIZE = 32;

export const NO_CACHE: Cache = { read: () => undefined, write: () => {} };

/** The cache in the user's cache folder. `TERRACE_CACHE=off` gives one that keeps nothing. */
export function diskCache(surroundings: Surroundings): Cache {
  const { TERRACE_CACHE, XDG_CACHE_HOME: given } = surroundings.environment;
  if (TERRACE_CACHE === "off") return NO_CACHE;
  const pathOf = (kind: string, key: string): string => {
    const base = given && isAbsolute(given) ? given : join(homeOf(surroundings), ".cache");
    return join(base, "terrace", kind, digest("sha256", key).toString("hex"));
  };
  return {
    read(kind, key) {
      try {
        const stored = readFileSync(pathOf(kind, key));
        const content = stored.subarray(DIGEST_SIZE);
        return digest("sha256", key, content).equals(stored.subarray(0, DIGEST_SIZE)) ? content : undefined;
      } catch {
        return undefined;
      }
    },
    write(kind, key, content) {
      try {
        const path = pathOf(kind, key);
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        writeAtomically(path, Buffer.concat([digest("sha256", key, content), content]));
      } catch {
        // A read-only or full disk only makes the next run slower.
      }
    },
  };
}
