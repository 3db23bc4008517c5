import { closeSync, constants, fdatasync, fdatasyncSync, ftruncateSync, openSync } from "node:fs";
import { OWNER_ONLY } from "@terrace/system";
import { syncDirectoryOf, writeAt } from "../files.ts";
import { markInUse } from "./in-use.ts";

interface Waiting {
  readonly line: string;
  readonly settle: (failure?: unknown) => void;
}

/** Appends lines to a file. Those that arrive while the disk is busy share the next sync. */
export class JournalWriter {
  readonly #descriptor: number;
  #length: number;
  #waiting: Waiting[] = [];
  /** Written, and in the sync that is under way. */
  #syncing: readonly Waiting[] = [];
  #busy = false;

  /** Goes on after the first `length` bytes of the file, which is made if need be, starting with `opening`. */
  constructor(path: string, length: number, opening: Iterable<Buffer>) {
    this.#descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY);
    this.#length = length;
    markInUse(this.#descriptor);
    try {
      ftruncateSync(this.#descriptor, length);
      this.#write(opening);
    } catch (thrown) {
      closeSync(this.#descriptor);
      throw thrown;
    }
    syncDirectoryOf(path);
  }

  /** Resolves once the line is on the disk. */
  append(line: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ line, settle: (failure) => (failure ? reject(failure) : resolve()) });
      if (this.#busy) return;
      this.#busy = true;
      setImmediate(() => this.#flush());
    });
  }

  /** Returns once the line, and all that came before it, is on the disk. */
  appendNow(line: Iterable<Buffer>): void {
    const batch = this.#writeWaiting();
    try {
      this.#write(line);
    } finally {
      this.#sync(batch);
    }
  }

  /** Closes the file at once, also while a sync is under way: Windows cannot replace a file that is open. */
  close(): void {
    try {
      const batch = [...this.#syncing, ...this.#writeWaiting()];
      if (batch.length > 0) this.#sync(batch);
    } finally {
      closeSync(this.#descriptor);
    }
  }

  #flush(): void {
    const batch = this.#writeWaiting();
    this.#busy = batch.length > 0;
    if (!this.#busy) return;
    this.#syncing = batch;
    fdatasync(this.#descriptor, (failure) => {
      this.#syncing = [];
      for (const { settle } of batch) settle(failure);
      setImmediate(() => this.#flush());
    });
  }

  #sync(batch: readonly Waiting[]): void {
    try {
      fdatasyncSync(this.#descriptor);
      for (const { settle } of batch) settle();
    } catch (thrown) {
      for (const { settle } of batch) settle(thrown);
      throw thrown;
    }
  }

  /** Gives the lines that now need a sync. */
  #writeWaiting(): Waiting[] {
    const batch = this.#waiting;
    this.#waiting = [];
    if (batch.length === 0) return batch;
    try {
      this.#write([Buffer.from(batch.map(({ line }) => line).join(""))]);
      return batch;
    } catch (thrown) {
      for (const { settle } of batch) settle(thrown);
      return [];
    }
  }

  #write(pieces: Iterable<Buffer>): void {
    try {
      let end = this.#length;
      for (const bytes of pieces) {
        writeAt(this.#descriptor, bytes, end);
        end += bytes.length;
      }
      this.#length = end;
    } catch (thrown) {
      // Half a line would hide every later one.
      ftruncateSync(this.#descriptor, this.#length);
      throw thrown;
    }
  }
}
