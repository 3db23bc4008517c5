/**
 * What a run makes of a journal that it did not write.
 *
 * The invariant: records are played only over the very state that their writer had. A journal names that state by its
 * fingerprint: the base in its header, or any of its snapshots, since the writer may have died before, during or after
 * storing one. If the stored state is one of those, or is torn and a snapshot can mend it, the journal *fits*.
 *
 *   live       Its writer is still running. Show its records if it fits, say nothing, and refuse to write.
 *   continue   It fits. The state is the last snapshot, or else the stored one, with the later records played over it.
 *   spent      It is an edit's, and the state is not torn. The edit happened or it did not, and nothing is to be done.
 *   overtaken  It does not fit. Use the stored state, name the objects that it lacks, and set the journal aside.
 *
 * For example, an apply records `a` over S0 and is killed. If the storage still has S0, the next run continues with S0
 * and `a`. But Terraform, which cannot read the journal, may have run in between, created its own `a` and stored S1.
 * Playing the record would then replace that object with ours, and lose it. So the journal is overtaken.
 *
 * Rejected: comparing lineage and serial, as two different states can have the same ones. Merging an overtaken journal
 * address by address, as nothing tells which of two objects at one address the user wants, or whether a missing one was
 * removed on purpose.
 */
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { decodeState, type Intent, Replay, State } from "@terrace/state";
import { isResult, type JournalContent } from "./format.ts";

const MOST_LISTED = 50;

/** What to do about a journal that was found. */
export interface Recovery {
  readonly choice: "continue" | "overtaken" | "live" | "spent";
  /** Whether it knows the stored state. A live or a spent one may or may not. */
  readonly fits: boolean;
}

/** Decides from the facts alone. `stored` gives the fingerprints of the stored state, and is read no further than needed. */
export function chooseRecovery(
  { header, entries }: JournalContent,
  stored: Iterable<string> | "torn",
  isBeingWritten: boolean,
): Recovery {
  if (header.edit !== undefined && stored !== "torn")
    return { choice: isBeingWritten ? "live" : "spent", fits: includesAny([header.base, header.edit], stored) };
  const snapshots = entries.flatMap((entry) => (entry.kind === "snapshot" ? entry.fingerprint : []));
  const fits = stored === "torn" ? snapshots.length > 0 : includesAny([header.base, ...snapshots], stored);
  return { choice: isBeingWritten ? "live" : fits ? "continue" : "overtaken", fits };
}

function includesAny(wanted: readonly string[], candidates: Iterable<string>): boolean {
  for (const candidate of candidates) if (wanted.includes(candidate)) return true;
  return false;
}

/**
 * The state that a journal leads to. `base` is asked for only if the journal holds no whole state. Each result raises the
 * serial, as it does for the writer, so two views of one apply never share a serial unless they are the same state.
 */
export function replayJournal(journal: JournalContent, filename: string, base: () => State): Replay {
  const last = journal.entries.findLastIndex((entry) => entry.kind === "snapshot");
  const snapshot = journal.entries[last];
  const replay = new Replay(snapshot?.kind === "snapshot" ? decodeState(snapshot.content, filename) : base());
  // Records before the snapshot only tell which intents are open.
  const earlier = new Replay(new State());
  for (const entry of journal.entries.slice(0, Math.max(last, 0))) {
    if (entry.kind === "record") earlier.playLine(entry.text);
  }
  for (const intent of earlier.open.values()) replay.play(intent);
  for (const entry of journal.entries.slice(last + 1)) if (entry.kind === "record") replay.playLine(entry.text);
  replay.state.serial += journal.entries.slice(last + 1).filter(isResult).length;
  replay.state.lineage ||= journal.header.lineage;
  return replay;
}

function listed(lines: readonly string[]): string {
  const more = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED), ...more].map((line) => `\n  ${line}`).join("");
}

export function recovered(open: readonly Intent[]): Diagnostic {
  const inFlight =
    "\n\nThese changes were under way. An object that was being created may exist without being in the state: " +
    `look for it, then import or delete it.\n${listed(open.map(({ address, action }) => `${address} (${action})`))}`;
  return warning(
    "Recovered the state of an interrupted run",
    "An earlier run ended before it saved its state. All that it had finished was read from its journal. That is not " +
      'stored yet: Terraform and other machines do not see it until "terrace apply", with or without -refresh-only, ' +
      `has run in this directory.${open.length > 0 ? inFlight : ""}`,
  );
}

/** For a journal whose state has since been changed by a program that cannot read it. */
export function overtaken(journal: JournalContent, filename: string, state: State): Diagnostic {
  const replay = replayJournal(journal, filename, () => new State());
  const lacking = [...replay.state.instances.keys(), ...replay.open.keys()].filter(
    (address) => !state.instances.has(address),
  );
  const objects = `\n\nIt names these objects, which may exist without being in the state:\n${listed([...new Set(lacking)])}`;
  return warning(
    "The journal of an interrupted run was not applied",
    `The state has changed since ${filename} was written, so the two cannot be joined safely. ` +
      `The next apply sets the journal aside under another name.${lacking.length > 0 ? objects : ""}`,
  );
}
