/**
 * A state in a `Storage`, with a journal on this machine while it changes. Every backend and every command goes through
 * this one store, which keeps three rules wherever the process is killed and whichever call fails:
 *
 *   1. What an apply completed is never lost: once `record` resolves, the stored state or the journal has it.
 *   2. A command that reported failure has no later effect, beyond recording objects that really changed.
 *   3. Reading never writes. What a journal adds is shown, and is stored by the next command that saves.
 *
 * This file takes turns with the storage and looks after the lock. found.ts reads, and ledger.ts writes.
 */
import { type JournalRecord, type State, sameContent } from "@terrace/state";
import type { LockOptions, StateStore, StoredState, UnsavedState } from "./backend.ts";
import { CheckpointTimer } from "./checkpoint-timer.ts";
import type { Cipher } from "./cipher.ts";
import type { Attempt } from "./failure.ts";
import { type Found, findState } from "./found.ts";
import { HeldLock } from "./held-lock.ts";
import type { JournalFile } from "./journal/file.ts";
import { Ledger } from "./ledger.ts";
import { acquire, lockLost, newLockInfo } from "./lock.ts";
import { SealedStorage } from "./sealed-storage.ts";
import type { Storage } from "./storage.ts";
import { encodeContent, isStored, replacement, successor } from "./versions.ts";

export interface StoreParts {
  readonly location: string;
  readonly storage: Storage;
  /** Where the state is read from, if that is not where it is written, as with `-state-out`. */
  readonly origin?: Storage | undefined;
  readonly journal: JournalFile;
  readonly attempt: Attempt;
  readonly cipher?: Cipher | undefined;
}

const NOT_SAVED = "Failed to save state";

export class JournalledStore implements StateStore {
  readonly location: string;
  readonly #parts: StoreParts;
  readonly #sealed: SealedStorage;
  readonly #timer = new CheckpointTimer();
  #lock: HeldLock | undefined;
  #ledger: Ledger | undefined;
  /** Set once the ledger is loaded and the key for writing is at hand. */
  #writable: Ledger | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: StoreParts) {
    this.location = parts.location;
    this.#parts = parts;
    this.#sealed = new SealedStorage(parts.storage, parts.cipher);
  }

  lock(options: LockOptions): Promise<void> {
    const { storage } = this.#parts;
    return this.#inTurn("Error acquiring the state lock", "lock", async () => {
      this.#lock ??= new HeldLock(storage, await acquire(storage, options));
    });
  }

  unlock(): Promise<void> {
    const mayRemain = this.#parts.storage.locking === "stored" && this.#lock;
    const advice = mayRemain ? ` If the lock remains, run "terrace force-unlock ${mayRemain.id}".` : "";
    const release = async (): Promise<void> => {
      const lock = this.#lock;
      this.#lock = undefined;
      try {
        this.#forget();
      } finally {
        await lock?.release();
      }
    };
    return this.#inTurn("Error releasing the state lock", "unlock", release, advice);
  }

  forceUnlock(id: string): Promise<void> {
    const { storage } = this.#parts;
    return this.#inTurn("Failed to unlock state", "unlock", async () => {
      if (storage.locking === "none") throw new Error("the backend is set up without a lock");
      await storage.unlock({ ...newLockInfo("force-unlock", storage.path), ID: id });
    });
  }

  read(): Promise<StoredState> {
    return this.#inTurn("Failed to read the state", "read", async () => {
      const { state, replayed, diagnostics } = (await this.#load()).found;
      return { state: state.clone(), exists: isStored(state), isAhead: replayed !== undefined, diagnostics };
    });
  }

  /** Waits for the storage only if there is no journal, so an apply goes on while a checkpoint is slow or failing. */
  record(record: JournalRecord): Promise<void> {
    return this.#parts.attempt(NOT_SAVED, `write ${this.#parts.journal.name}`, async () => {
      const ledger = this.#writable ?? (await this.#inTurn(NOT_SAVED, "write", () => this.#forWriting()));
      const lock = this.#lock;
      if (lock?.wasLost && record.kind === "intent") throw lockLost(this.#sealed.path);
      lock?.watch(() => this.#inTurn(NOT_SAVED, "lock", () => lock.confirm()));
      const isJournalled = ledger.record(record);
      if (record.kind === "instance") this.#timer.schedule(() => this.checkpoint());
      if (!(await isJournalled) && record.kind === "instance") await this.checkpoint();
      if (lock?.wasLost) throw lockLost(this.#sealed.path);
    });
  }

  checkpoint(): Promise<void> {
    return this.#inTurn(NOT_SAVED, "write", async () => {
      const ledger = this.#writable;
      if (!ledger?.hasRecords || !ledger.isBehind) return;
      await this.#storeResults(ledger).catch((thrown) => {
        // The machine may be discarded before the next result comes.
        this.#timer.schedule(() => this.checkpoint());
        throw thrown;
      });
    });
  }

  save(state: State): Promise<void> {
    return this.#inTurn(NOT_SAVED, "write", async () => {
      const ledger = await this.#forWriting();
      const differs = () => !ledger.known.hasState || this.#sealed.isOutdated || !sameContent(ledger.state, state);
      try {
        if (!ledger.hasRecords) await this.#readyForEdit(ledger);
        if (!ledger.isBehind && !differs()) await ledger.settle();
        else if (ledger.hasRecords) await this.#storeResults(ledger, successor(ledger.state, state));
        else await ledger.storeEdit(successor(ledger.state, state));
      } finally {
        ({ lineage: state.lineage, serial: state.serial } = ledger.state);
      }
    });
  }

  replace(state: State): Promise<void> {
    return this.#inTurn(NOT_SAVED, "write", async () => {
      const ledger = await this.#forWriting();
      await this.#readyForEdit(ledger);
      await ledger.storeEdit(replacement(ledger.state, state));
    });
  }

  unsaved(state: State): Promise<UnsavedState> {
    return this.#parts.attempt(NOT_SAVED, "keep the new state", async () => {
      const ledger = this.#ledger;
      const plain = encodeContent(successor(ledger?.state ?? state, state));
      const seal = await this.#parts.cipher?.sealer();
      const content = seal ? seal(plain) : plain;
      return {
        content,
        get text() {
          return content.toString();
        },
        remedy: ledger?.remedy ?? "push",
      };
    });
  }

  /** One exchange with the storage at a time, so that states arrive in order and before the lock is released. */
  #inTurn<T>(summary: string, verb: string, work: () => Promise<T>, advice?: string): Promise<T> {
    const result = this.#queue.then(() => this.#parts.attempt(summary, `${verb} ${this.#sealed.path}`, work, advice));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #load(): Promise<{ ledger: Ledger; found: Found }> {
    this.#forget();
    const { storage, origin, journal, cipher } = this.#parts;
    const found = await findState({
      storage: this.#sealed,
      origin: origin && new SealedStorage(origin, cipher),
      journal,
    });
    this.#ledger = new Ledger({ storage: this.#sealed, journal, canTear: storage.isTorn !== undefined }, found);
    return { ledger: this.#ledger, found };
  }

  async #forWriting(): Promise<Ledger> {
    const ledger = this.#ledger ?? (await this.#load()).ledger;
    if (!this.#writable) await this.#parts.journal.prepare();
    this.#writable = ledger;
    return ledger;
  }

  /** An apply begins with an edit too, so it starts nothing if the lock was lost while it waited for approval. */
  async #readyForEdit(ledger: Ledger): Promise<void> {
    ledger.remedy = "push";
    await this.#lock?.confirm();
    if (this.#lock?.wasLost) throw lockLost(this.#sealed.path);
    if (ledger.isBehind) await this.#storeResults(ledger);
  }

  async #storeResults(ledger: Ledger, final?: State): Promise<void> {
    const started = performance.now();
    this.#timer.stop();
    await ledger.storeResults(this.#lock, final).finally(() => this.#timer.finished(started));
  }

  /** Leaves the journal on the disk for the next reader, which this store then has to be too. */
  #forget(): void {
    this.#timer.stop();
    this.#ledger = undefined;
    this.#writable = undefined;
    this.#parts.journal.close();
  }
}
