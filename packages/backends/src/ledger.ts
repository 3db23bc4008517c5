/**
 * What one run knows of a state, from reading it until it is unlocked, and the two ways in which the run writes it.
 *
 * **Results** are of objects that really changed, so they must never be lost. Storing a whole state is slow, and a large
 * apply has thousands. So a result is only appended to the journal, and the state is stored now and then, in four steps:
 *
 *   1. Append the new state to the journal, as a snapshot, and sync.
 *   2. Check that the lock is ours, and that the storage holds nothing that this run did not read or write.
 *   3. Put the new state.
 *   4. Start the journal again from that state, with what was recorded during 2 and 3. If there is nothing, remove it.
 *
 * An apply that stores S1 while it goes on to create `b` passes through these pairs, and each recovers to everything
 * recorded so far (journal/recovery.ts says how):
 *
 *   storage         journal
 *   S0              base S0, record a
 *   S0              base S0, record a, snapshot S1
 *   S0, torn or S1  base S0, record a, snapshot S1, record b
 *   S1              base S1, record b
 *
 * Where the journal cannot be written, as on a full or read-only disk, each result is put in the storage instead.
 *
 * **An edit**, such as `state rm`, changes no object, so one that fails must be forgotten. Its journal holds the *old*
 * state, for the case that the put tears, and a put that failed and yet arrived is taken back.
 *
 * Rejected: storing the state after each result, which is quadratic and has the apply wait for a server. Renaming a new
 * local file into place, which would drop the lock that Terraform shares with us (see kinds/local/storage.ts). Keeping
 * the journal in the storage, which is what is most likely to be out of reach when it is needed.
 */
import { messageOf } from "@terrace/diagnostics";
import { type JournalRecord, Replay, type State } from "@terrace/state";
import type { UnsavedState } from "./backend.ts";
import type { Found } from "./found.ts";
import type { HeldLock } from "./held-lock.ts";
import type { JournalFile } from "./journal/file.ts";
import { entryText, fingerprint, type JournalEntry, type LineText, recordText } from "./journal/format.ts";
import type { Recovery } from "./journal/recovery.ts";
import type { SealedStorage } from "./sealed-storage.ts";
import { encodeContent, fingerprintsOf, type KnownVersions } from "./versions.ts";

/** Where a ledger writes. */
export interface Places {
  readonly storage: SealedStorage;
  readonly journal: JournalFile;
  /** A put can be cut short, so none may begin without the journal. */
  readonly canTear: boolean;
}

function encoded(state: State, { largest }: SealedStorage) {
  const content = encodeContent(state);
  if (content.length > largest) throw new Error(`the state is past the limit of ${Math.round(largest / 2 ** 20)} MiB`);
  return { content, version: { fingerprint: fingerprint(content), lineage: state.lineage, serial: state.serial } };
}

const snapshotText = ({ content, version }: ReturnType<typeof encoded>): LineText =>
  entryText({ kind: "snapshot", fingerprint: version.fingerprint, content });

export class Ledger {
  /** Whether the storage lacks some of `state`. */
  isBehind: boolean;
  /** Whether this run has recorded anything since it last saved, so that what it saves next is a result. */
  hasRecords = false;
  /** How the results that the last `storeResults` was given can yet be stored, if that failed. */
  remedy: UnsavedState["remedy"] = "push";
  readonly known: KnownVersions;
  readonly #places: Places;
  /** The state with everything that was recorded, and the intents that are open. */
  #replay: Replay;
  /** The fingerprint of the state that the journal builds on, if that is not simply the last one known. */
  #base: string | undefined;
  /** What leads from that state to `#replay`. This run's records stay objects, which the state holds anyway. */
  #unstored: (JournalEntry | JournalRecord)[];
  /** What reading found in the journal's place, until this run takes that place. */
  #place: Recovery["choice"] | "none" | "own";
  /** Once a write to the journal has failed it may have a gap, so nothing more is added to it. */
  #isUnjournalled = false;

  constructor(places: Places, { state, known, choice, replayed }: Found) {
    this.#places = places;
    this.known = known;
    this.#replay = new Replay(state);
    this.#base = replayed?.header.base;
    this.#unstored = [...(replayed?.entries ?? [])];
    this.isBehind = replayed !== undefined;
    this.#place = choice ?? "none";
  }

  get state(): State {
    return this.#replay.state;
  }

  /** Resolves to whether the journal has the record. If not, it is safe only after `storeResults`. */
  async record(record: JournalRecord): Promise<boolean> {
    this.#claimJournal();
    this.hasRecords = true;
    // Before the record is played, as a new journal begins with all that is not stored.
    const appended = this.#append(recordText(record));
    this.#play(record);
    return appended;
  }

  async #append(text: string): Promise<boolean> {
    try {
      if (!this.#openJournal()) return false;
      await this.#places.journal.append(text);
      return true;
    } catch (thrown) {
      return this.#loseJournal(thrown);
    }
  }

  #play(record: JournalRecord): void {
    this.#replay.play(record);
    if (record.kind !== "instance") return;
    this.#unstored.push(record);
    this.state.lineage ||= crypto.randomUUID();
    this.state.serial++;
    this.isBehind = true;
  }

  /** Stores what was recorded, or else `final`. These are the four steps at the head of this file. */
  async storeResults(lock: HeldLock | undefined, final?: State): Promise<void> {
    const { journal, storage } = this.#places;
    this.remedy = "conflict";
    this.#claimJournal();
    this.remedy = "push";
    if (final) this.#replay = new Replay(final);
    this.isBehind = true;
    const next = encoded(this.state, storage);
    const covered = this.#unstored.length;
    try {
      if (this.#openJournal()) {
        journal.appendNow(snapshotText(next));
        this.remedy = "journal";
      }
    } catch (thrown) {
      this.#loseJournal(thrown);
    }
    await lock?.regain().catch((thrown) => this.#conflict(thrown));
    await this.#checkUnchanged();
    await this.#put(next);

    this.#base = next.version.fingerprint;
    this.#unstored = this.#unstored.slice(covered);
    this.isBehind = this.#unstored.length > 0;
    this.hasRecords &&= !final;
    try {
      journal.close();
      if (!(this.isBehind || this.#replay.open.size > 0) || !this.#openJournal()) this.#dropJournal();
    } catch {
      // The state is stored, and the old journal still leads to it. The next record starts a new one, or reports why not.
    }
  }

  /** Stores `next` whole or not at all. Nothing may be behind. */
  async storeEdit(next: State): Promise<void> {
    const { journal, storage } = this.#places;
    await this.#checkUnchanged();
    this.#claimJournal();
    const [previous, edit] = [this.known.latest, encoded(next, storage)];
    try {
      const header = { base: fingerprint(previous), lineage: this.state.lineage, edit: edit.version.fingerprint };
      journal.begin(header, [snapshotText(encoded(this.state, storage))]);
    } catch (thrown) {
      this.#loseJournal(thrown);
    }
    try {
      await this.#put(edit);
    } catch (thrown) {
      journal.close();
      await this.#takeBack(edit.version.fingerprint, previous, thrown);
      this.#tidyUp();
      throw thrown;
    }
    [this.#replay, this.#base] = [new Replay(next), undefined];
    this.#tidyUp();
  }

  /** For a save with nothing to store. A journal that was overtaken is set aside all the same, as its warning promised. */
  async settle(): Promise<void> {
    this.hasRecords = false;
    if (this.#place === "none" || this.#place === "live") return;
    // What overtook it may have been a stale read.
    if (this.#place === "overtaken") await this.#checkUnchanged();
    this.#claimJournal();
    this.#tidyUp();
  }

  async #takeBack(edit: string, previous: Buffer, failure: unknown): Promise<void> {
    const { storage } = this.#places;
    try {
      const content = await storage.get(false);
      if (storage.isTorn(content) || [...fingerprintsOf(content)].includes(edit)) await storage.restore(previous);
    } catch {
      const cause = messageOf(failure).replace(/\.$/, "");
      throw new Error(`${cause}. The change may have been stored all the same, so look before you try again`);
    }
  }

  #put({ content, version }: ReturnType<typeof encoded>): Promise<void> {
    const previous = this.known.latest;
    return this.known.putting(content, version, () => this.#places.storage.put(content, previous));
  }

  /** A lock can be skipped, forced, or lost with its connection, and what the next holder wrote must not be overwritten. */
  async #checkUnchanged(): Promise<void> {
    const { storage } = this.#places;
    const content = await storage.get(false);
    if (storage.isTorn(content) || this.known.has(content, storage.path)) return;
    this.#conflict(new Error("another run has changed it since it was read"));
  }

  #conflict(thrown: unknown): never {
    this.remedy = "conflict";
    throw thrown;
  }

  /** Makes the journal's place this run's, or throws if another run needs it. */
  #claimJournal(): void {
    const { journal } = this.#places;
    if (this.#place === "own" || this.#isUnjournalled) return;
    if (this.#place === "live" || (this.#place === "none" && journal.hasEntries()))
      throw new Error(`another run in this directory is writing ${journal.name}`);
    try {
      if (this.#place === "overtaken") journal.setAside();
      this.#place = "own";
    } catch (thrown) {
      this.#loseJournal(thrown);
    }
  }

  /** Gives whether there is a journal to append to. */
  #openJournal(): boolean {
    const { journal } = this.#places;
    if (this.#isUnjournalled || journal.isOpen) return !this.#isUnjournalled;
    this.state.lineage ||= crypto.randomUUID();
    const texts = [...this.#unstored, ...this.#replay.open.values()].map((one) =>
      one.kind === "record" || one.kind === "snapshot" ? entryText(one) : recordText(one),
    );
    journal.begin({ base: this.#base ?? fingerprint(this.known.latest), lineage: this.state.lineage }, texts);
    return true;
  }

  #loseJournal(thrown: unknown): false {
    if (this.#places.canTear) throw thrown;
    this.#isUnjournalled = true;
    return false;
  }

  #dropJournal(): void {
    this.#replay.open.clear();
    if (this.#place !== "own") return;
    this.#places.journal.drop();
    this.#place = "none";
  }

  #tidyUp(): void {
    try {
      this.#dropJournal();
    } catch {
      // What stays behind holds nothing that the state lacks.
    }
  }
}
