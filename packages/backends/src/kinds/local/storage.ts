import {
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import { codeOf, OWNER_ONLY, pathIn, readIfPresent, tryLockFile, writePrivateFile } from "@terrace/system";
import { companionOf, syncDirectoryOf, writeAt } from "../../files.ts";
import { lockError } from "../../lock.ts";
import type { LockInfo, Refusal, Storage } from "../../storage.ts";

function tryLock(descriptor: number): boolean {
  try {
    return tryLockFile(descriptor);
  } catch (thrown) {
    const [cause] = messageOf(thrown).split("\n");
    throw lockError(`Files cannot be locked here (${cause}). Pass -lock=false if nothing else uses this state.`);
  }
}

function contentOf(descriptor: number): Buffer {
  const content = Buffer.allocUnsafe(fstatSync(descriptor).size);
  let filled = 0;
  while (filled < content.length) {
    const count = readSync(descriptor, content, filled, content.length - filled, filled);
    if (count === 0) break;
    filled += count;
  }
  return content.subarray(0, filled);
}

function overwrite(descriptor: number, content: Uint8Array): void {
  const { size, mode } = fstatSync(descriptor);
  try {
    if (mode & 0o077) fchmodSync(descriptor, OWNER_ONLY);
  } catch (thrown) {
    if (codeOf(thrown) !== "EPERM" && codeOf(thrown) !== "ENOTSUP") throw thrown;
  }
  try {
    // Growing by white space finds a full disk while the old state is still whole.
    if (content.length > size) writeAt(descriptor, Buffer.alloc(content.length - size, " "), size);
  } catch (thrown) {
    ftruncateSync(descriptor, size);
    throw thrown;
  }
  // The first byte goes last, so that no program takes a mixture of two states for a state.
  writeAt(descriptor, Buffer.of(0), 0);
  writeAt(descriptor, content.subarray(1), 1);
  ftruncateSync(descriptor, content.length);
  writeAt(descriptor, content.subarray(0, 1), 0);
  fdatasyncSync(descriptor);
}

interface OpenFile {
  readonly descriptor: number;
  readonly isNew: boolean;
}

/**
 * A state in a file. The lock belongs to the inode, so the file is written in place: after a rename, a Terraform that
 * was waiting would lock the old inode and save its result where nobody can see it. A write can therefore be cut short,
 * which a first byte of zero shows.
 */
export class FileStorage implements Storage {
  readonly path: string;
  readonly locking = "held";
  /** Node reads no file past 2 GiB, and the journal holds a state with the records that led to it. */
  readonly largest = 2 ** 30 - 2 ** 26;
  readonly #file: string;
  readonly #infoFile: string;
  /** Where the first `put` keeps what the file held. */
  #backupFile: string | undefined;
  #held: (OpenFile & { readonly id: string }) | undefined;

  constructor(workingDirectory: string, path: string, backup?: string) {
    this.path = path;
    this.#file = pathIn(workingDirectory, path);
    this.#infoFile = pathIn(workingDirectory, companionOf(path, "lock.info"));
    this.#backupFile = backup && pathIn(workingDirectory, backup);
  }

  async get(): Promise<Buffer | undefined> {
    this.#checkHeld();
    // On Windows the lock also bars the other handles of its holder.
    return this.#held ? contentOf(this.#held.descriptor) : readIfPresent(this.#file);
  }

  async put(content: Buffer): Promise<void> {
    this.#checkHeld();
    const { descriptor, isNew } = this.#held ?? this.#open();
    try {
      overwrite(descriptor, content);
      if (isNew) syncDirectoryOf(this.#file);
    } finally {
      if (!this.#held) closeSync(descriptor);
    }
  }

  isTorn(content: Buffer): boolean {
    return content[0] === 0;
  }

  backUp(previous: () => Buffer | undefined): void {
    const content = this.#backupFile && previous();
    if (this.#backupFile && content) writePrivateFile(this.#backupFile, content);
    this.#backupFile = undefined;
  }

  async delete(): Promise<void> {
    rmSync(this.#file, { force: true });
  }

  async tryLock(info: LockInfo): Promise<Refusal | undefined> {
    while (!this.#held) {
      const file = this.#open();
      try {
        if (!tryLock(file.descriptor)) return { holder: readIfPresent(this.#infoFile)?.toString() };
        // The last holder removes a file that it leaves empty, perhaps after we opened it.
        if (this.#isAtPath(file)) this.#held = { ...file, id: info.ID };
      } finally {
        if (!this.#held) closeSync(file.descriptor);
      }
    }
    try {
      // Without this file, a Terraform with -lock-timeout gives up at once.
      writeFileSync(this.#infoFile, JSON.stringify(info), { mode: OWNER_ONLY });
      return undefined;
    } catch (thrown) {
      await this.unlock(info);
      throw thrown;
    }
  }

  async holds(): Promise<boolean> {
    return this.#held !== undefined && this.#isAtPath(this.#held);
  }

  async unlock({ ID }: LockInfo): Promise<void> {
    const held = this.#held;
    if (held?.id !== ID) {
      const detail = "A local state's lock ends with the process that holds it, and no other process can release it.";
      throw new DiagnosticError(error("Failed to unlock state", detail));
    }
    try {
      rmSync(this.#infoFile, { force: true });
      if (held.isNew && this.#isAtPath(held) && fstatSync(held.descriptor).size === 0) await this.delete();
    } finally {
      this.#held = undefined;
      closeSync(held.descriptor);
    }
  }

  #open(): OpenFile {
    mkdirSync(dirname(this.#file), { recursive: true });
    const isNew = !existsSync(this.#file);
    return { descriptor: openSync(this.#file, constants.O_RDWR | constants.O_CREAT, OWNER_ONLY), isNew };
  }

  #isAtPath({ descriptor }: OpenFile): boolean {
    const [open, named] = [fstatSync(descriptor), statSync(this.#file, { throwIfNoEntry: false })];
    return open.ino === named?.ino && open.dev === named.dev;
  }

  #checkHeld(): void {
    if (this.#held && !this.#isAtPath(this.#held)) throw new Error("it was removed or replaced while in use");
  }
}
