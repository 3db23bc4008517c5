import { hostname } from "node:os";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { decodeState, type Intent, Replay, State } from "@terrace/state";
import { codeOf } from "@terrace/system";
import type { JournalContent, JournalHeader } from "./format.ts";

const MOST_LISTED = 50;

/** Whether a journal goes on from the state with this fingerprint, or has been copied into it. */
export const continues = ({ header, entries }: JournalContent, fingerprint: string): boolean =>
  header.base === fingerprint ||
  entries.some((entry) => entry.kind === "snapshot" && entry.fingerprint === fingerprint);

export const hasSnapshot = (journal: JournalContent): boolean =>
  journal.entries.some((entry) => entry.kind === "snapshot");

/** The state that a journal leads to. `base` is asked for only if the journal holds no whole state. */
export function replayJournal(journal: JournalContent, filename: string, base: () => State): Replay {
  const last = journal.entries.findLastIndex((entry) => entry.kind === "snapshot");
  const snapshot = journal.entries[last];
  const replay = new Replay(snapshot ? decodeState(snapshot.text, filename) : base());
  // Records before the snapshot only tell which intents are open.
  const earlier = new Replay(new State());
  for (const { kind, text } of journal.entries.slice(0, Math.max(last, 0))) {
    if (kind === "record") earlier.playLine(text);
  }
  for (const intent of earlier.open.values()) replay.play(intent);
  for (const { text } of journal.entries.slice(last + 1)) replay.playLine(text);
  replay.state.lineage ||= journal.header.lineage;
  return replay;
}

/** Whether the process that writes a journal is still at it. */
export function isLive({ host, pid }: JournalHeader): boolean {
  if (host !== hostname() || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return codeOf(thrown) === "EPERM";
  }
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
    `An earlier run ended before it saved its state. All that it had finished was read from its journal.${open.length > 0 ? inFlight : ""}`,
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
