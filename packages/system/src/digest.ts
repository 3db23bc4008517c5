import { closeSync, openSync, readSync } from "node:fs";

// Many runs hash nothing, and `node:crypto` adds to the start-up time.
const newHash = (algorithm: string) => process.getBuiltinModule("node:crypto").createHash(algorithm);

/** The hash of the parts, one after the other. Text counts as UTF-8. Throws if Node lacks the algorithm. */
export function digest(algorithm: string, ...parts: readonly (string | Uint8Array)[]): Buffer {
  const hash = newHash(algorithm);
  for (const part of parts) hash.update(part);
  return hash.digest();
}

/** The hash of a file, which is read in pieces and so may have any size. Throws Node's error if it cannot be read. */
export function digestFile(algorithm: string, path: string): Buffer {
  const [hash, piece, file] = [newHash(algorithm), Buffer.allocUnsafe(1 << 20), openSync(path, "r")];
  try {
    for (let size = readSync(file, piece); size > 0; size = readSync(file, piece)) hash.update(piece.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest();
}
