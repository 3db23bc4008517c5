import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The hidden file that accompanies another: `a/.b.suffix` for `a/b`. */
export const companionOf = (path: string, suffix: string): string =>
  join(dirname(path), `.${basename(path).replace(/^\./, "")}.${suffix}`);

/** Writes all the bytes at a position, or throws. */
export function writeAt(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
}

/** Makes a new file's name survive a power cut, where the platform can. */
export function syncDirectoryOf(path: string): void {
  try {
    const descriptor = openSync(dirname(path), "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    // Windows and some network file systems cannot sync a directory.
  }
}
