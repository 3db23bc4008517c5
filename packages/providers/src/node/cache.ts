import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Environment } from "@terrace/download";
import { writeAtomically } from "./atomic-write.ts";

/** Results that are slow to compute. An entry that cannot be read or written is simply a miss. */
export interface Cache {
  read(kind: string, key: string): Buffer | undefined;
  write(kind: string, key: string, content: Uint8Array): void;
}

const DIGEST_SIZE = 32;

const digest = (key: string, content: Uint8Array): Buffer => createHash("sha256").update(key).update(content).digest();

/** The cache in the user's cache folder. `TERRACE_CACHE=off` gives one that keeps nothing. */
export function diskCache(environment: Environment): Cache {
  if (environment.TERRACE_CACHE === "off") return { read: () => undefined, write: () => {} };
  const pathOf = (kind: string, key: string): string => {
    const { XDG_CACHE_HOME: given, HOME: home } = environment;
    const base = given && isAbsolute(given) ? given : join(home || homedir(), ".cache");
    return join(base, "terrace", kind, createHash("sha256").update(key).digest("hex"));
  };
  return {
    read(kind, key) {
      try {
        const stored = readFileSync(pathOf(kind, key));
        const content = stored.subarray(DIGEST_SIZE);
        return digest(key, content).equals(stored.subarray(0, DIGEST_SIZE)) ? content : undefined;
      } catch {
        return undefined;
      }
    },
    write(kind, key, content) {
      try {
        writeAtomically(pathOf(kind, key), Buffer.concat([digest(key, content), content]), 0o700);
      } catch {
        // A read-only or full disk only makes the next run slower.
      }
    },
  };
}
