import {
  closeSync,
  cpSync,
  fdatasyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, sep } from "node:path";

/** The mode of a file that holds secrets. */
export const OWNER_ONLY = 0o600;

/** The code of a system error, such as `ENOENT`. Undefined for anything else that was thrown. */
export const codeOf = (thrown: unknown): string | undefined => (thrown as NodeJS.ErrnoException | undefined)?.code;

/** A file's bytes, or undefined if there is no such file. Any other failure throws Node's error. */
export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (thrown) {
    if (codeOf(thrown) === "ENOENT") return undefined;
    throw thrown;
  }
}

/**
 * Replaces what is at `path`, in a folder that exists, whole or not at all: the content is synced under another name
 * and then renamed. A failure throws Node's error and changes nothing. The result is a new file, so a lock on the old
 * one does not cover it, and a link is replaced, not followed.
 */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o666): void {
  // Threads, and containers that share a folder, can have the same process ID.
  const draft = `${dirname(path)}${sep}.${basename(path).replace(/^\./, "")}.${Math.random().toString(36).slice(2)}.tmp`;
  const descriptor = openSync(draft, "wx", mode);
  try {
    try {
      writeFileSync(descriptor, content);
      fdatasyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, path);
  } catch (thrown) {
    rmSync(draft, { force: true });
    throw thrown;
  }
}

/**
 * `writeAtomically` for secrets, at a path that a user may have chosen: only its owner can read the file, a link is
 * followed, and a device or a pipe, such as `/dev/null`, is written to and stays what it is.
 */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) writeFileSync(path, content);
  else writeAtomically(existing ? realpathSync.native(path) : path, content, OWNER_ONLY);
}

/** Makes `link` lead to a folder, or a copy of it on a file system that has no links, as Terraform does. */
export function linkOrCopyFolder(folder: string, link: string): void {
  try {
    symlinkSync(folder, link, "junction");
  } catch (thrown) {
    if (codeOf(thrown) === "EEXIST") throw thrown;
    cpSync(folder, link, { recursive: true, dereference: true });
  }
}
