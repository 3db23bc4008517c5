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
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@terrace/diagnostics";
import { codeOf, OWNER_ONLY, pathIn, readIfPresent, tryLockFile } from "@terrace/system";
import type { LockOptions } from "../../backend.ts";
import { companionOf, writeAt } from "../../files.ts";
import { lockError, lockedBy, newLockInfo } from "../../lock-info.ts";

const RETRY_MS = 200;

function tryLock(descriptor: number): boolean {
  try {
    return tryLockFile(descriptor);
  } catch (thrown) {
    const [cause] = messageOf(thrown).split("\n");
    throw lockError(`Files cannot be locked here (${cause}). Pass -lock=false if nothing else uses this state.`);
  }
}

/** Whether a write by `StateFile` was cut short. */
export const isTorn = (content: Uint8Array): boolean => content[0] === 0;

/**
 * The state file and its lock. The lock belongs to the inode, so the file is written in place: after a rename, a
 * Terraform that was waiting would lock the old inode and save its result where nobody can see it.
 */
export class StateFile {
  readonly path: string;
  readonly #name: string;
  #descriptor: number | undefined;
  #created = false;
  #locked = false;

  constructor(workingDirectory: string, name: string) {
    this.path = pathIn(workingDirectory, name);
    this.#name = name;
  }

  get locked(): boolean {
    return this.#locked;
  }

  async lock({ operation, timeoutMs, signal }: LockOptions): Promise<void> {
    const infoPath = companionOf(this.path, "lock.info");
    const deadline = Date.now() + timeoutMs;
    while (!this.#locked) {
      const acquired = tryLock(this.#open());
      // The last holder removes a file that it leaves empty, perhaps after we opened it.
      this.#locked = acquired && this.#isAtPath();
      if (this.#locked) break;
      this.#close();
      if (acquired) continue;
      if (Date.now() >= deadline || signal?.aborted) throw lockedBy(this.#name, readIfPresent(infoPath)?.toString());
      await new Promise((resolve) => setTimeout(resolve, Math.min(RETRY_MS, deadline - Date.now())));
    }
    // Without this file, a Terraform with -lock-timeout gives up at once.
    writeFileSync(infoPath, JSON.stringify(newLockInfo(operation, this.#name)), { mode: OWNER_ONLY });
  }

  release(): void {
    try {
      if (!this.#locked) return;
      rmSync(companionOf(this.path, "lock.info"), { force: true });
      if (this.#created && this.#isAtPath() && statSync(this.path).size === 0) rmSync(this.path);
    } finally {
      this.#locked = false;
      this.#close();
    }
  }

  /** If this throws or is cut short, the file has its old content or `isTorn`. */
  overwrite(content: Uint8Array): void {
    const descriptor = this.#open();
    if (!this.#isAtPath()) throw new Error("it was removed or replaced while in use");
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

  #open(): number {
    if (this.#descriptor === undefined) {
      mkdirSync(dirname(this.path), { recursive: true });
      this.#created = !existsSync(this.path);
      this.#descriptor = openSync(this.path, constants.O_RDWR | constants.O_CREAT, OWNER_ONLY);
    }
    return this.#descriptor;
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #isAtPath(): boolean {
    const [open, named] = [fstatSync(this.#open()), statSync(this.path, { throwIfNoEntry: false })];
    return open.ino === named?.ino && open.dev === named.dev;
  }
}
