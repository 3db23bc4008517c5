import type { Diagnostic } from "@terrace/diagnostics";
import type { State } from "@terrace/state";
import type { JournalFile } from "./journal/file.ts";
import type { JournalContent } from "./journal/format.ts";
import { chooseRecovery, overtaken, type Recovery, recovered, replayJournal } from "./journal/recovery.ts";
import type { SealedStorage } from "./sealed-storage.ts";
import { decodeContent, fingerprintsOf, KnownVersions } from "./versions.ts";

/** What reading a storage and its journal gives. */
export interface Found {
  readonly state: State;
  readonly known: KnownVersions;
  /** Undefined if there is no journal. */
  readonly choice: Recovery["choice"] | undefined;
  /** The journal, if it was played over the stored state. */
  readonly replayed: JournalContent | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Where a state is read from. `origin` has the state in place of `storage`, as with `-state-out`. */
interface Sources {
  readonly storage: SealedStorage;
  readonly origin: SealedStorage | undefined;
  readonly journal: JournalFile;
}

/** The stored bytes, the journal, and how the two relate. */
async function look({ storage, journal: file }: Sources, isFirst: boolean) {
  const journal = await file.read();
  // A crash may have come between writing a state and its digest, and then the journal vouches for the state.
  const content = await storage.get(!journal || !isFirst);
  const isTorn = storage.isTorn(content);
  const recovery = journal && chooseRecovery(journal, isTorn ? "torn" : fingerprintsOf(content), file.isBeingWritten());
  return { content, journal, recovery, isTorn, agree: recovery ? recovery.fits : !isTorn };
}

/** Reads a state with what its journal adds. It writes nothing. */
export async function findState(sources: Sources): Promise<Found> {
  const first = await look(sources, true);
  // A run that is at work may have moved on between our two reads.
  const { content, journal, recovery, isTorn } = first.agree ? first : await look(sources, false);
  const {
    origin,
    storage,
    journal: { name },
  } = sources;
  const start = origin ? await origin.get(true) : content;
  const decode = (): State => decodeContent(start, (origin ?? storage).path);
  const replayed = recovery?.fits && (journal?.header.edit === undefined || isTorn) ? journal : undefined;
  const replay = replayed && replayJournal(replayed, name, decode);
  const state = replay?.state ?? decode();
  const diagnostics: Diagnostic[] = [];
  if (replay && recovery?.choice === "continue") diagnostics.push(recovered([...replay.open.values()]));
  if (journal && recovery?.choice === "overtaken") diagnostics.push(overtaken(journal, name, state));
  const known = new KnownVersions(content, origin || replay ? undefined : state);
  // An edit that was cut short may have left the digest behind.
  storage.isOutdated ||= recovery?.choice === "spent" && recovery.fits;
  return { state, known, choice: recovery?.choice, replayed, diagnostics };
}
