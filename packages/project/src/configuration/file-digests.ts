import { statSync } from "node:fs";
import { digestFile } from "@terrace/system";
import { isSettled, stampOf } from "@terrace/system/internal";

/** Smaller files cost little to hash again. The kernel's made-up files, whose times say nothing, are among them. */
const WORTH_REMEMBERING = 1 << 16;

/**
 * Gives a `digestFile` that reads a large file once, as long as its size, inode and times stay the same. A run evaluates
 * each call at least twice, and a block's instances often hash the same archive.
 */
export function rememberingDigests(): typeof digestFile {
  const known = new Map<string, { stamp: string; digest: Buffer }>();
  return (algorithm, path) => {
    const stats = statSync(path, { bigint: true });
    if (stats.size < WORTH_REMEMBERING || !isSettled(stats)) return digestFile(algorithm, path);
    const key = `${algorithm} ${path}`;
    const stamp = stampOf(stats);
    const earlier = known.get(key);
    const digest = earlier?.stamp === stamp ? earlier.digest : digestFile(algorithm, path);
    known.set(key, { stamp, digest });
    return digest;
  };
}
