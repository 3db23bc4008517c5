import { mkdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { type Diagnostic, DiagnosticError, error, isDiagnosticError, messageOf } from "@terrace/diagnostics";
import { decodeState, encodeRecord, encodeState, type JournalRecord, Replay, State, sameContent } from "@terrace/state";
import type { LockOptions, StateStore, StoredState } from "../backend.ts";
import { companionOf, readIfPresent, writePrivateFile } from "../files.ts";
import { entryLine, fingerprint, headerLine, parseJournal } from "../journal-format.ts";
import { JournalWriter } from "../journal-writer.ts";
import { continues, hasSnapshot, isLive, overtaken, recovered, replayJournal } from "../recovery.ts";
import { isTorn, StateFile } from "./state-file.ts";

const CHECKPOINT_MS = 2000;
/** A large state is written less often, so that checkpoints take a twentieth of the time at most. */
const REST_PER_CHECKPOINT = 20;
const EMPTY: Buffer = Buffer.alloc(0);

export interface LocalPaths {
  readonly read: string;
  readonly write: string;
  readonly backup: string | undefined;
}

function decode(content: Buffer, filename: string): State {
  const text = content.toString();
  return text.trim() === "" ? new State() : decodeState(text, filename);
}

const recordLine = (record: JournalRecord): string => entryLine({ kind: "record", text: encodeRecord(record) });

/** A state in a file, with a journal beside it while it changes. */
export class LocalStore implements StateStore {
  readonly #paths: LocalPaths;
  readonly #file: StateFile;
  readonly #journalPath: string;
  #replay: Replay | undefined;
  /** What the file held when last read or written. */
  #content = EMPTY;
  #behind = false;
  #backedUp = false;
  #journal: JournalWriter | undefined;
  /** A journal from an earlier run: the length to go on from, or that it does not fit the state. */
  #leftover: number | "overtaken" | undefined;
  #timer: NodeJS.Timeout | undefined;
  #checkpointMs = CHECKPOINT_MS;

  constructor(paths: LocalPaths) {
    this.#paths = paths;
    this.#file = new StateFile(paths.write);
    this.#journalPath = companionOf(paths.write, "journal");
  }

  lock(options: LockOptions): Promise<void> {
    return this.#attempt("Error acquiring the state lock", "lock", () => this.#file.lock(options));
  }

  unlock(): Promise<void> {
    return this.#attempt("Error releasing the state lock", "unlock", () => {
      try {
        this.#closeJournal();
      } finally {
        this.#file.release();
      }
    });
  }

  read(): Promise<StoredState> {
    return this.#attempt("Failed to read the state", "read", () => {
      const { replay, diagnostics } = this.#load();
      return {
        state: replay.state.clone(),
        exists: replay.state.lineage !== "" || replay.state.serial > 0,
        diagnostics,
      };
    });
  }

  record(record: JournalRecord): Promise<void> {
    return this.#attempt("Failed to save state", "write the journal of", () => {
      const journal = this.#openJournal();
      this.#current().play(record);
      if (record.kind === "instance") {
        this.#behind = true;
        // After a failure the journal still has everything, and the final save reports the cause.
        this.#timer ??= setTimeout(() => this.checkpoint().catch(() => {}), this.#checkpointMs).unref();
      }
      return journal.append(recordLine(record));
    });
  }

  checkpoint(): Promise<void> {
    return this.#attempt("Failed to save state", "write", () => {
      if (this.#behind) this.#write(this.#current());
    });
  }

  save(state: State): Promise<void> {
    return this.#attempt("Failed to save state", "write", () => {
      const stored = this.#current().state;
      const inFile = !this.#behind && stored.lineage !== "" && this.#paths.read === this.#paths.write;
      if (inFile && this.#content.length > 0 && sameContent(stored, state)) {
        if (this.#journal) this.#dropJournal();
      } else {
        const next = state.clone();
        next.lineage = stored.lineage || state.lineage;
        next.serial = Math.max(stored.serial, state.serial);
        this.#write(new Replay(next));
      }
      ({ lineage: state.lineage, serial: state.serial } = this.#current().state);
    });
  }

  async #attempt<T>(summary: string, verb: string, work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (thrown) {
      if (isDiagnosticError(thrown)) throw thrown;
      throw new DiagnosticError(error(summary, `Cannot ${verb} ${this.#paths.write}: ${messageOf(thrown)}.`));
    }
  }

  #current(): Replay {
    return this.#replay ?? this.#load().replay;
  }

  #load(): { replay: Replay; diagnostics: Diagnostic[] } {
    const { read, write } = this.#paths;
    this.#closeJournal();
    this.#content = readIfPresent(write) ?? EMPTY;
    const base = (): State => decode(read === write ? this.#content : (readIfPresent(read) ?? EMPTY), read);
    const bytes = readIfPresent(this.#journalPath);
    const journal = bytes && parseJournal(bytes, this.#journalPath);
    this.#behind = false;
    this.#leftover = undefined;
    if (!journal?.entries.length) {
      this.#replay = new Replay(base());
      return { replay: this.#replay, diagnostics: [] };
    }

    const othersAtWork = !this.#file.locked && isLive(journal.header);
    if (!(isTorn(this.#content) ? hasSnapshot(journal) : continues(journal, fingerprint(this.#content)))) {
      this.#replay = new Replay(base());
      this.#leftover = "overtaken";
      const diagnostics = othersAtWork ? [] : [overtaken(journal, this.#journalPath, this.#replay.state)];
      return { replay: this.#replay, diagnostics };
    }

    const { state, open } = replayJournal(journal, this.#journalPath, base);
    this.#replay = new Replay(state);
    this.#leftover = journal.length;
    this.#behind = true;
    // Either way the serial rises, so that a plan from before the crash is stale.
    if (this.#file.locked) this.#write(this.#replay);
    else state.serial++;
    return { replay: this.#replay, diagnostics: othersAtWork ? [] : [recovered([...open.values()])] };
  }

  /** Makes `next` the stored state, with the next serial. It is safe in the journal before the file is touched. */
  #write(next: Replay): void {
    const started = performance.now();
    this.#stopTimer();
    const journal = this.#openJournal();
    next.state.lineage ||= this.#current().state.lineage;
    next.state.serial++;
    this.#replay = next;
    this.#behind = true;
    const text = encodeState(next.state);
    const content = Buffer.from(text);
    journal.appendNow(entryLine({ kind: "snapshot", fingerprint: fingerprint(content), text }));
    this.#backUp();
    this.#file.overwrite(content);
    this.#content = content;
    this.#behind = false;
    this.#dropJournal();
    if (next.open.size > 0) this.#openJournal().appendNow([...next.open.values()].map(recordLine).join(""));
    this.#checkpointMs = Math.max(CHECKPOINT_MS, (performance.now() - started) * REST_PER_CHECKPOINT);
  }

  #backUp(): void {
    const { backup } = this.#paths;
    const worthKeeping = this.#content.length > 0 && !isTorn(this.#content);
    if (backup && worthKeeping && !this.#backedUp) writePrivateFile(backup, this.#content);
    this.#backedUp = true;
  }

  #openJournal(): JournalWriter {
    const { state } = this.#current();
    if (this.#journal) return this.#journal;
    state.lineage ||= crypto.randomUUID();
    if (typeof this.#leftover === "number") this.#journal = new JournalWriter(this.#journalPath, this.#leftover, "");
    else {
      if (this.#leftover === "overtaken") renameSync(this.#journalPath, `${this.#journalPath}.${Date.now()}.unapplied`);
      this.#leftover = undefined;
      mkdirSync(dirname(this.#journalPath), { recursive: true });
      const header = { base: fingerprint(this.#content), lineage: state.lineage, host: hostname(), pid: process.pid };
      this.#journal = new JournalWriter(this.#journalPath, 0, headerLine(header));
    }
    return this.#journal;
  }

  #dropJournal(): void {
    this.#journal?.close();
    this.#journal = undefined;
    this.#leftover = undefined;
    rmSync(this.#journalPath, { force: true });
  }

  /** Leaves the journal on the disk for the next reader, which this store then has to be too. */
  #closeJournal(): void {
    const journal = this.#journal;
    this.#stopTimer();
    this.#journal = undefined;
    this.#replay = undefined;
    this.#behind = false;
    journal?.close();
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
