import {
  closeSync,
  fdatasyncSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

/** States, journals and plans hold secrets. */
export const OWNER_ONLY = 0o600;

export const codeOf = (thrown: unknown): string | undefined => (thrown as NodeJS.ErrnoException | undefined)?.code;

/** The hidden file that accompanies another: `a/.b.suffix` for `a/b`. */
export const companionOf = (path: string, suffix: string): string =>
  join(dirname(path), `.${basename(path).replace(/^\./, "")}.${suffix}`);

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (thrown) {
    if (codeOf(thrown) === "ENOENT") return undefined;
    throw thrown;
  }
}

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

/** Replaces a file whole or not at all, readable by its owner alone. Never use it on a file that may be locked. */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    // A device or a pipe, such as /dev/null, must stay what it is.
    writeFileSync(path, content);
    return;
  }
  const target = existing ? realpathSync(path) : path;
  const temporary = companionOf(target, `${process.pid}.tmp`);
  try {
    rmSync(temporary, { force: true });
    const descriptor = openSync(temporary, "wx", OWNER_ONLY);
    try {
      writeFileSync(descriptor, content);
      fdatasyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, target);
  } catch (thrown) {
    rmSync(temporary, { force: true });
    throw thrown;
  }
}
