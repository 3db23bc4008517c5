/**
 * A state in a `Storage`, with a journal on this machine while it changes.
 *
 * The invariant: from the moment `record` or `save` resolves, the stored state and the journal together hold what it was
 * given, wherever the process is killed and whichever write fails.
 *
 * Storing a whole state is slow, and a large apply has thousands of results. So a result is only appended to the journal,
 * and the state is stored now and then, in four steps:
 *
 *   1. Append the new state to the journal, as a snapshot, and sync.
 *   2. Check that the storage holds nothing that this run did not read or write.
 *   3. Put the new state.
 *   4. Start the journal again from that state, with what was recorded during 2 and 3. If there is nothing, remove it.
 *
 * An apply that stores S1 while it goes on to create `b` passes through these pairs:
 *
 *   storage         journal
 *   S0              base S0, record a
 *   S0              base S0, record a, snapshot S1
 *   S0, torn or S1  base S0, record a, snapshot S1, record b
 *   S1              base S1, record b
 *
 * Each of them recovers to everything recorded so far; journal/recovery.ts says how.
 *
 * Rejected: storing the state after each result, which is quadratic and has the apply wait for a server. Renaming a new
 * local file into place, which would drop the lock that Terraform shares with us (see kinds/local/storage.ts). Keeping
 * the journal in the storage, which is what is most likely to be out of reach when it is needed.
 */
import type { Diagnostic } from "@terrace/diagnostics";
import { encodeState, type JournalRecord, Replay, type State, sameContent } from "@terrace/state";
import type { LockOptions, StateStore, StoredState } from "./backend.ts";
import { CheckpointTimer } from "./checkpoint-timer.ts";
import type { Attempt } from "./failure.ts";
import type { JournalFile } from "./journal/file.ts";
import { entryLine, fingerprint, type JournalContent, recordLine } from "./journal/format.ts";
import { chooseRecovery, overtaken, type Recovery, recovered, replayJournal } from "./journal/recovery.ts";
import type { JournalWriter } from "./journal/writer.ts";
import { acquire, newLockInfo } from "./lock.ts";
import type { LockInfo, Storage } from "./storage.ts";
import { decodeContent, fingerprintsOf, isStored, KnownVersions, replacement, successor } from "./versions.ts";

export interface StoreParts {
  readonly location: string;
  readonly storage: Storage;
  /** Where the state is read from, if that is not where it is written, as with `-state-out`. */
  readonly origin?: Pick<Storage, "path" | "get"> | undefined;
  readonly journal: JournalFile;
  readonly attempt: Attempt;
}

/** All that a store knows, from reading the state until it is unlocked or reads again. */
interface Session {
  /** The state with everything that was recorded, and the intents that are open. */
  replay: Replay;
  readonly known: KnownVersions;
  /** The fingerprint of the state that the journal builds on, if that is not simply the last one known. */
  base: string | undefined;
  /** The journal's lines that lead from that state to `replay`. */
  unstored: string[];
  /** Whether the storage lacks some of `replay`. */
  isBehind: boolean;
  /** What reading found in the journal's place, until this run takes that place. */
  journal: Recovery["choice"] | "none" | "own";
}

export class JournalledStore implements StateStore {
  readonly location: string;
  readonly #storage: Storage;
  readonly #origin: StoreParts["origin"];
  readonly #journal: JournalFile;
  readonly #attempt: Attempt;
  readonly #timer = new CheckpointTimer();
  #lock: LockInfo | undefined;
  #session: Session | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: StoreParts) {
    this.location = parts.location;
    this.#storage = parts.storage;
    this.#origin = parts.origin;
    this.#journal = parts.journal;
    this.#attempt = parts.attempt;
  }

  lock(options: LockOptions): Promise<void> {
    return this.#inTurn("Error acquiring the state lock", "lock", async () => {
      this.#lock ??= await acquire(this.#storage, options);
    });
  }

  unlock(): Promise<void> {
    const mayRemain = this.#storage.locking === "stored" && this.#lock;
    const advice = mayRemain ? ` If the lock remains, run "terrace force-unlock ${mayRemain.ID}".` : "";
    const release = async (): Promise<void> => {
      const lock = this.#lock;
      this.#lock = undefined;
      try {
        this.#endSession();
      } finally {
        if (lock) await this.#storage.unlock(lock);
      }
    };
    return this.#inTurn("Error releasing the state lock", "unlock", release, advice);
  }

  forceUnlock(id: string): Promise<void> {
    const { path, locking } = this.#storage;
    return this.#inTurn("Failed to unlock state", "unlock", async () => {
      if (locking === "none") throw new Error("the backend is set up without a lock");
      await this.#storage.unlock({ ...newLockInfo("force-unlock", path), ID: id });
    });
  }

  read(): Promise<StoredState> {
    return this.#inTurn("Failed to read the state", "read", async () => {
      const { session, diagnostics } = await this.#load();
      const { state } = session.replay;
      return { state: state.clone(), exists: isStored(state), diagnostics };
    });
  }

  /** Never waits for the storage, so an apply goes on at its own pace while a checkpoint is slow or failing. */
  record(record: JournalRecord): Promise<void> {
    return this.#attempt("Failed to save state", `write ${this.#journal.name}`, async () => {
      const session = this.#session ?? (await this.#inTurn("Failed to read the state", "read", () => this.#current()));
      this.#claimJournal(session);
      const writer = this.#openJournal(session);
      const line = recordLine(record);
      session.replay.play(record);
      if (record.kind === "instance") {
        session.unstored.push(line);
        session.isBehind = true;
        this.#timer.schedule(() => this.checkpoint());
      }
      return writer.append(line);
    });
  }

  checkpoint(): Promise<void> {
    return this.#inTurn("Failed to save state", "write", async () => {
      if (this.#session?.isBehind) await this.#write(this.#session);
    });
  }

  save(state: State): Promise<void> {
    return this.#inTurn("Failed to save state", "write", async () => {
      const session = await this.#current();
      const stored = session.replay.state;
      try {
        if (session.isBehind || !session.known.hasState || !sameContent(stored, state)) {
          await this.#write(session, successor(stored, state));
        } else if (session.journal === "own" || session.journal === "overtaken") {
          this.#claimJournal(session);
          this.#dropJournal(session);
        }
      } finally {
        ({ lineage: state.lineage, serial: state.serial } = session.replay.state);
      }
    });
  }

  replace(state: State): Promise<void> {
    return this.#inTurn("Failed to save state", "write", async () => {
      const session = await this.#current();
      await this.#write(session, replacement(session.replay.state, state));
    });
  }

  /** One exchange with the storage at a time, so that states arrive in order and before the lock is released. */
  #inTurn<T>(summary: string, verb: string, work: () => Promise<T>, advice?: string): Promise<T> {
    const result = this.#queue.then(() => this.#attempt(summary, `${verb} ${this.#storage.path}`, work, advice));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #current(): Promise<Session> {
    return this.#session ?? (await this.#load()).session;
  }

  /** The journal, the stored bytes, and how the two relate. */
  async #look(isFirst = true): Promise<{ content: Buffer; found?: Recovery & { journal: JournalContent } }> {
    const storage = this.#storage;
    const journal = this.#journal.read();
    // A crash may have come between writing a state and its digest, and then the journal vouches for the state.
    const content = await contentOf(storage, !journal || !isFirst);
    const isTorn = storage.isTorn?.(content) ?? false;
    // The lock shows that no other run is at work, even if some program now has the writer's process ID.
    const isAlone = this.#lock !== undefined && storage.locking !== "none";
    const found = journal && {
      journal,
      ...chooseRecovery(
        journal,
        isTorn ? "torn" : fingerprintsOf(content),
        !isAlone && this.#journal.isBeingWritten(journal.header),
      ),
    };
    // A run that is at work may have moved on between our two reads.
    const agree = found ? found.fits : !isTorn;
    return agree || !isFirst ? { content, found } : this.#look(false);
  }

  async #load(): Promise<{ session: Session; diagnostics: Diagnostic[] }> {
    this.#endSession();
    const { content, found } = await this.#look();
    const [origin, name] = [this.#origin, this.#journal.name];
    const start = origin ? await contentOf(origin, true) : content;
    const decode = (): State => decodeContent(start, (origin ?? this.#storage).path);
    const replayed = found?.fits ? replayJournal(found.journal, name, decode) : undefined;
    const state = replayed?.state ?? decode();
    const session: Session = {
      replay: new Replay(state),
      known: new KnownVersions(content, origin || replayed ? undefined : state),
      base: found?.fits ? found.journal.header.base : undefined,
      unstored: found?.fits ? found.journal.entries.map(entryLine) : [],
      isBehind: replayed !== undefined,
      journal: found?.choice ?? "none",
    };
    this.#session = session;

    // Either way the serial rises, so that a plan from before the crash is stale.
    if (found?.choice === "continue" && this.#lock) await this.#write(session);
    else if (replayed) state.serial++;
    if (!found || found.choice === "live") return { session, diagnostics: [] };
    const warning = replayed ? recovered([...replayed.open.values()]) : overtaken(found.journal, name, state);
    return { session, diagnostics: [warning] };
  }

  /** Stores what was recorded, or else `final`, with the next serial. These are the four steps at the head of this file. */
  async #write(session: Session, final?: State): Promise<void> {
    const started = performance.now();
    this.#timer.stop();
    this.#claimJournal(session);
    const { state } = session.replay;
    const next = final ?? state;
    next.lineage ||= state.lineage || crypto.randomUUID();
    next.serial++;
    if (final) session.replay = new Replay(final);
    session.isBehind = true;
    const text = encodeState(next);
    const content = Buffer.from(text);
    const version = { fingerprint: fingerprint(content), lineage: next.lineage, serial: next.serial };
    const covered = session.unstored.length;

    try {
      this.#openJournal(session).appendNow(entryLine({ kind: "snapshot", fingerprint: version.fingerprint, text }));
    } catch (thrown) {
      // A full disk must not keep a state from a healthy server. But a put that can tear needs the snapshot to mend it,
      // and after a checkpoint the snapshot is all that ties the later records to what is stored.
      if (!final || this.#storage.isTorn) throw thrown;
    }
    try {
      await this.#checkUnchanged(session.known);
      await session.known.putting(content, version, () => this.#storage.put(content));
    } finally {
      this.#timer.finished(started);
    }

    session.base = version.fingerprint;
    session.unstored = session.unstored.slice(covered);
    session.isBehind = session.unstored.length > 0;
    try {
      this.#journal.close();
      if (session.isBehind || session.replay.open.size > 0) this.#openJournal(session);
      else this.#dropJournal(session);
    } catch {
      // The state is stored, and the old journal still leads to it. The next record starts a new one, or reports why not.
    }
  }

  /** A lock can be skipped, forced, or lost with its connection, and what the next holder wrote must not be overwritten. */
  async #checkUnchanged(known: KnownVersions): Promise<void> {
    const content = await contentOf(this.#storage, false);
    if (this.#storage.isTorn?.(content) || known.has(content, this.#storage.path)) return;
    throw new Error("another run has changed it since it was read");
  }

  /** Makes the journal's place this run's, or throws if another run needs it. */
  #claimJournal(session: Session): void {
    if (session.journal === "live" || (session.journal === "none" && this.#journal.read())) {
      throw new Error(`another run in this directory is writing ${this.#journal.name}`);
    }
    if (session.journal === "overtaken") this.#journal.setAside();
    session.journal = "own";
  }

  #openJournal({ replay, known, base, unstored }: Session): JournalWriter {
    if (this.#journal.writer) return this.#journal.writer;
    replay.state.lineage ||= crypto.randomUUID();
    const lines = [...unstored, ...Array.from(replay.open.values(), recordLine)];
    return this.#journal.begin(base ?? fingerprint(known.latest), replay.state.lineage, lines);
  }

  #dropJournal(session: Session): void {
    this.#journal.drop();
    session.replay.open.clear();
    session.journal = "none";
  }

  /** Leaves the journal on the disk for the next reader, which this store then has to be too. */
  #endSession(): void {
    this.#timer.stop();
    this.#session = undefined;
    this.#journal.close();
  }
}

const contentOf = async (storage: Pick<Storage, "get">, checked: boolean): Promise<Buffer> =>
  (await storage.get(checked)) ?? Buffer.alloc(0);
