import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";

/** Environment variables. */
export type Environment = Readonly<Record<string, string | undefined>>;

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

/** Readers see the old file or the new one, never a part. */
export function writeAtomically(path: string, content: Uint8Array | string, directoryMode?: number): void {
  mkdirSync(dirname(path), { recursive: true, mode: directoryMode });
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
