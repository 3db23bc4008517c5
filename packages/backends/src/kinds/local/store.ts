import { mkdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, resolve } from "node:path";
import { type Diagnostic, DiagnosticError, error, isDiagnosticError } from "@terrace/diagnostics";
import { encodeState, type JournalRecord, Replay, type State, sameContent } from "@terrace/state";
import { pathIn, readIfPresent, relativeMessage, writePrivateFile } from "@terrace/system";
import type { LockOptions, StateStore, StoredState } from "../../backend.ts";
import { CheckpointTimer } from "../../checkpoint-timer.ts";
import { companionOf } from "../../files.ts";
import { entryLine, fingerprint, headerLine, parseJournal, recordLine } from "../../journal/format.ts";
import { continues, hasSnapshot, isLive, overtaken, recovered, replayJournal } from "../../journal/recovery.ts";
import { JournalWriter } from "../../journal/writer.ts";
import { decodeContent, isStored, replacement, successor } from "../../versions.ts";
import { isTorn, StateFile } from "./state-file.ts";

const EMPTY: Buffer = Buffer.alloc(0);

export interface LocalPaths {
  readonly workingDirectory: string;
  readonly read: string;
  readonly write: string;
  readonly backup: string | undefined;
}

/** A state in a file, with a journal beside it while it changes. */
export class LocalStore implements StateStore {
  readonly location: string;
  readonly #paths: LocalPaths;
  readonly #file: StateFile;
  readonly #journalPath: string;
  readonly #journalName: string;
  #replay: Replay | undefined;
  /** What the file held when last read or written. */
  #content = EMPTY;
  #behind = false;
  #backedUp = false;
  #journal: JournalWriter | undefined;
  /** A journal from an earlier run: the length to go on from, or that it does not fit the state. */
  #leftover: number | "overtaken" | undefined;
  readonly #timer = new CheckpointTimer();

  constructor(paths: LocalPaths) {
    this.location = resolve(paths.workingDirectory, paths.write);
    this.#paths = paths;
    this.#file = new StateFile(paths.workingDirectory, paths.write);
    this.#journalName = companionOf(paths.write, "journal");
    this.#journalPath = pathIn(paths.workingDirectory, this.#journalName);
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

  async forceUnlock(): Promise<void> {
    const detail = "A local state's lock ends with the process that holds it, and no other process can release it.";
    throw new DiagnosticError(error("Failed to unlock state", detail));
  }

  read(): Promise<StoredState> {
    return this.#attempt("Failed to read the state", "read", () => {
      const { replay, diagnostics } = this.#load();
      return { state: replay.state.clone(), exists: isStored(replay.state), diagnostics };
    });
  }

  record(record: JournalRecord): Promise<void> {
    return this.#attempt("Failed to save state", "write the journal of", () => {
      const journal = this.#openJournal();
      this.#current().play(record);
      if (record.kind === "instance") {
        this.#behind = true;
        this.#timer.schedule(() => this.checkpoint());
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
      try {
        if (!inFile || this.#content.length === 0 || !sameContent(stored, state)) {
          this.#write(new Replay(successor(stored, state)));
        } else if (this.#journal) this.#dropJournal();
      } finally {
        ({ lineage: state.lineage, serial: state.serial } = this.#current().state);
      }
    });
  }

  replace(state: State): Promise<void> {
    return this.#attempt("Failed to save state", "write", () =>
      this.#write(new Replay(replacement(this.#current().state, state))),
    );
  }

  async #attempt<T>(summary: string, verb: string, work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (thrown) {
      if (isDiagnosticError(thrown)) throw thrown;
      throw new DiagnosticError(
        error(
          summary,
          `Cannot ${verb} ${this.#paths.write}: ${relativeMessage(thrown, this.#paths.workingDirectory)}.`,
        ),
      );
    }
  }

  #current(): Replay {
    return this.#replay ?? this.#load().replay;
  }

  #load(): { replay: Replay; diagnostics: Diagnostic[] } {
    const { workingDirectory, read, write } = this.#paths;
    this.#closeJournal();
    this.#content = readIfPresent(this.#file.path) ?? EMPTY;
    const base = (): State =>
      decodeContent(read === write ? this.#content : (readIfPresent(pathIn(workingDirectory, read)) ?? EMPTY), read);
    const bytes = readIfPresent(this.#journalPath);
    const journal = bytes && parseJournal(bytes, this.#journalName);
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
      const diagnostics = othersAtWork ? [] : [overtaken(journal, this.#journalName, this.#replay.state)];
      return { replay: this.#replay, diagnostics };
    }

    const { state, open } = replayJournal(journal, this.#journalName, base);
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
    this.#timer.stop();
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
    this.#timer.finished(started);
  }

  #backUp(): void {
    const { backup } = this.#paths;
    const worthKeeping = this.#content.length > 0 && !isTorn(this.#content);
    if (backup && worthKeeping && !this.#backedUp)
      writePrivateFile(pathIn(this.#paths.workingDirectory, backup), this.#content);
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
    this.#timer.stop();
    this.#journal = undefined;
    this.#replay = undefined;
    this.#behind = false;
    journal?.close();
  }
}
