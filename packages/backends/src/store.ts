import { basename } from "node:path";
import type { Diagnostic } from "@terrace/diagnostics";
import { encodeState, type JournalRecord, Replay, type State, sameContent } from "@terrace/state";
import type { LockOptions, StateStore, StoredState } from "./backend.ts";
import { CheckpointTimer } from "./checkpoint-timer.ts";
import { attempt } from "./failure.ts";
import { RemoteJournal } from "./journal/file.ts";
import { entryLine, fingerprint, type JournalContent, recordLine } from "./journal/format.ts";
import { continues, isLive, overtaken, recovered, replayJournal } from "./journal/recovery.ts";
import type { JournalWriter } from "./journal/writer.ts";
import { type LockInfo, lockedBy, newLockInfo } from "./lock-info.ts";
import type { RemoteState } from "./storage.ts";
import { decodeContent, isStored, replacement, successor } from "./versions.ts";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/** What the server last confirmed that it holds. */
interface Confirmed {
  readonly fingerprint: string;
  readonly lineage: string;
  readonly serial: number;
}

/** A state that a server keeps as a whole, with a journal on this machine while it changes. */
export class RemoteStore implements StateStore {
  readonly location: string;
  readonly #remote: RemoteState;
  readonly #journal: RemoteJournal;
  readonly #timer = new CheckpointTimer();
  #lock: LockInfo | undefined;
  #replay: Replay | undefined;
  #confirmed: Confirmed = { fingerprint: "", lineage: "", serial: 0 };
  /** Fingerprints of uploads that failed, and yet may have arrived. */
  readonly #unconfirmed = new Set<string>();
  /** The lines recorded since the last upload began. */
  #since: string[] = [];
  #behind = false;
  /** Another run's journal, and what writing must do about it. */
  #leftover: JournalContent | "overtaken" | "live" | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(remote: RemoteState, journalPath: string) {
    this.location = basename(journalPath);
    this.#remote = remote;
    this.#journal = new RemoteJournal(journalPath);
  }

  lock({ operation, timeoutMs, signal }: LockOptions): Promise<void> {
    return this.#inTurn("Error acquiring the state lock", "lock", async () => {
      const deadline = Date.now() + timeoutMs;
      for (let waitMs = FIRST_RETRY_MS; !this.#lock; waitMs = Math.min(waitMs * 2, LONGEST_RETRY_MS)) {
        const info = newLockInfo(operation, this.#remote.path);
        const refusal = await this.#remote.tryLock(info);
        if (!refusal) this.#lock = info;
        else if (Date.now() >= deadline || signal?.aborted) throw lockedBy(this.#remote.path, refusal.holder);
        else {
          const pause = Math.min(waitMs * (0.5 + Math.random() / 2), deadline - Date.now());
          await new Promise((resolve) => setTimeout(resolve, pause));
        }
      }
    });
  }

  unlock(): Promise<void> {
    const advice = this.#lock && ` If the lock remains, run "terrace force-unlock ${this.#lock.ID}".`;
    const release = async (): Promise<void> => {
      const lock = this.#lock;
      this.#lock = undefined;
      try {
        this.#forget();
      } finally {
        if (lock) await this.#remote.unlock(lock);
      }
    };
    return this.#inTurn("Error releasing the state lock", "unlock", release, advice);
  }

  forceUnlock(id: string): Promise<void> {
    const { path, locks } = this.#remote;
    return this.#inTurn("Failed to unlock state", "unlock", async () => {
      if (!locks) throw new Error("the backend is set up without a lock");
      await this.#remote.unlock({ ...newLockInfo("force-unlock", path), ID: id });
    });
  }

  read(): Promise<StoredState> {
    return this.#inTurn("Failed to read the state", "read", async () => {
      const diagnostics = await this.#load();
      const { state } = await this.#current();
      return { state: state.clone(), exists: isStored(state), diagnostics };
    });
  }

  /** Never waits for the server, so an apply goes on at its own pace while a checkpoint is slow or failing. */
  record(record: JournalRecord): Promise<void> {
    return attempt("Failed to save state", `write ${this.#journal.path}`, async () => {
      const replay = this.#replay ?? (await this.#inTurn("Failed to read the state", "read", () => this.#current()));
      const journal = this.#openJournal(replay.state);
      const line = recordLine(record);
      replay.play(record);
      if (record.kind === "instance") {
        this.#since.push(line);
        this.#behind = true;
        this.#timer.schedule(() => this.checkpoint());
      }
      return journal.append(line);
    });
  }

  checkpoint(): Promise<void> {
    return this.#inTurn("Failed to save state", "write", async () => {
      if (this.#behind && this.#replay) await this.#write(this.#replay);
    });
  }

  save(state: State): Promise<void> {
    return this.#inTurn("Failed to save state", "write", async () => {
      const stored = (await this.#current()).state;
      try {
        if (this.#behind || this.#confirmed.lineage === "" || !sameContent(stored, state)) {
          await this.#write(new Replay(successor(stored, state)));
        } else if (this.#journal.writer) this.#journal.drop();
      } finally {
        ({ lineage: state.lineage, serial: state.serial } = (await this.#current()).state);
      }
    });
  }

  replace(state: State): Promise<void> {
    return this.#inTurn("Failed to save state", "write", async () =>
      this.#write(new Replay(replacement((await this.#current()).state, state))),
    );
  }

  /** One exchange with the server at a time, so that uploads arrive in order and before the lock is released. */
  #inTurn<T>(summary: string, verb: string, work: () => Promise<T>, advice?: string): Promise<T> {
    const result = this.#queue.then(() => attempt(summary, `${verb} ${this.#remote.path}`, work, advice));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #current(): Promise<Replay> {
    if (!this.#replay) await this.#load();
    return this.#replay as Replay;
  }

  async #fetch(checked: boolean): Promise<Buffer> {
    return (await this.#remote.get(checked)) ?? Buffer.alloc(0);
  }

  async #load(): Promise<Diagnostic[]> {
    this.#forget();
    const journal = this.#journal.read();
    // A crash may have come between writing a state and its digest, and then the journal vouches for the state.
    const content = await this.#fetch(!journal);
    const stored = decodeContent(content, this.#remote.path);
    this.#confirmed = { fingerprint: fingerprint(content), lineage: stored.lineage, serial: stored.serial };
    if (!journal) {
      this.#replay = new Replay(stored);
      return [];
    }

    const othersAtWork = !(this.#lock && this.#remote.locks) && isLive(journal.header);
    // Some servers lay the JSON out anew.
    const fits =
      continues(journal, this.#confirmed.fingerprint) ||
      continues(journal, fingerprint(Buffer.from(encodeState(stored))));
    if (!fits) {
      await this.#fetch(true);
      this.#replay = new Replay(stored);
      this.#leftover = othersAtWork ? "live" : "overtaken";
      return othersAtWork ? [] : [overtaken(journal, this.#journal.path, stored)];
    }

    const { state, open } = replayJournal(journal, this.#journal.path, () => stored);
    this.#replay = new Replay(state);
    this.#leftover = othersAtWork ? "live" : journal;
    this.#behind = true;
    // Either way the serial rises, so that a plan from before the crash is stale.
    if (this.#lock && !othersAtWork) await this.#write(this.#replay);
    else state.serial++;
    return othersAtWork ? [] : [recovered([...open.values()])];
  }

  /** Makes `next` the stored state, with the next serial. It is safe in the journal before the server hears of it. */
  async #write(next: Replay): Promise<void> {
    const started = performance.now();
    this.#timer.stop();
    const journal = this.#openJournal(next.state);
    next.state.lineage ||= crypto.randomUUID();
    next.state.serial++;
    this.#replay = next;
    this.#behind = true;
    const text = encodeState(next.state);
    const content = Buffer.from(text);
    const written = { fingerprint: fingerprint(content), lineage: next.state.lineage, serial: next.state.serial };
    journal.appendNow(entryLine({ kind: "snapshot", fingerprint: written.fingerprint, text }));
    this.#since = [];
    try {
      await this.#checkUnchanged();
      this.#unconfirmed.add(written.fingerprint);
      await this.#remote.put(content);
    } finally {
      this.#timer.finished(started);
    }
    this.#confirmed = written;
    this.#unconfirmed.clear();
    this.#behind = this.#since.length > 0;
    const remaining = [...this.#since, ...[...next.open.values()].map(recordLine)];
    if (remaining.length > 0) this.#journal.restart(written.fingerprint, written.lineage, remaining);
    else this.#journal.drop();
  }

  /** A lock can be forced, or lost with its connection, and what the next holder wrote must not be overwritten. */
  async #checkUnchanged(): Promise<void> {
    const content = await this.#fetch(false);
    const found = fingerprint(content);
    if (found === this.#confirmed.fingerprint || this.#unconfirmed.has(found)) return;
    const { lineage, serial } = decodeContent(content, this.#remote.path);
    if (lineage === this.#confirmed.lineage && serial === this.#confirmed.serial) return;
    throw new Error("another run has changed it since it was read");
  }

  #openJournal(state: State): JournalWriter {
    if (this.#journal.writer) return this.#journal.writer;
    const leftover = this.#leftover;
    if (leftover === "live") throw new Error(`another run in this directory is writing ${this.#journal.path}`);
    if (leftover === "overtaken") this.#journal.setAside();
    this.#leftover = undefined;
    state.lineage ||= crypto.randomUUID();
    if (typeof leftover === "object") return this.#journal.resume(leftover);
    return this.#journal.restart(this.#confirmed.fingerprint, state.lineage, []);
  }

  /** Leaves the journal on the disk for the next reader, which this store then has to be too. */
  #forget(): void {
    this.#timer.stop();
    this.#replay = undefined;
    this.#leftover = undefined;
    this.#behind = false;
    this.#since = [];
    this.#unconfirmed.clear();
    this.#journal.close();
  }
}
