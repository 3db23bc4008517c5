import { decodeState, State } from "@terrace/state";

/** An empty file is an empty state. */
export function decodeContent(content: Buffer, filename: string): State {
  const text = content.toString();
  return text.trim() === "" ? new State() : decodeState(text, filename);
}

export const isStored = (state: State): boolean => state.lineage !== "" || state.serial > 0;

/** A copy of `state` that goes on from `stored`. Writing it raises the serial. */
export function successor(stored: State, state: State): State {
  const next = state.clone();
  next.lineage = stored.lineage || state.lineage;
  next.serial = Math.max(stored.serial, state.serial);
  return next;
}

/** A copy of `state` that is written with its own lineage and serial, except that one lineage's serial never falls. */
export function replacement(stored: State, state: State): State {
  const next = state.clone();
  next.serial = Math.max(state.serial - 1, stored.lineage === state.lineage ? stored.serial : -1);
  return next;
}
