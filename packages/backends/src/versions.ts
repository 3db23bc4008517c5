import { decodeState, State } from "@terrace/state";
import { bytesOf, stateTexts } from "@terrace/state/internal";
import { fingerprint } from "./journal/format.ts";

/** An empty file is an empty state. */
export function decodeContent(content: Buffer, filename: string): State {
  const isEmpty = !content.includes("{") && content.toString().trim() === "";
  return isEmpty ? new State() : decodeState(content, filename);
}

/** The bytes of a state's file. */
export const encodeContent = (state: State): Buffer => Buffer.from(bytesOf(stateTexts(state)).buffer);

export const isStored = (state: State): boolean => state.lineage !== "" || state.serial > 0;

/** A copy of `state` that goes on from `stored`, with a higher serial. */
export function successor(stored: State, state: State): State {
  const next = state.clone();
  next.lineage = stored.lineage || state.lineage || crypto.randomUUID();
  next.serial = Math.max(stored.serial, state.serial) + 1;
  return next;
}

/** A copy of `state` that is written with its own lineage and serial, except that one lineage's serial never falls. */
export function replacement(stored: State, state: State): State {
  const next = state.clone();
  next.serial = Math.max(state.serial, stored.lineage === state.lineage ? stored.serial + 1 : 0);
  next.lineage ||= stored.lineage || crypto.randomUUID();
  return next;
}

/** The fingerprints that stored bytes answer to: their own, and, as some servers lay JSON out anew, that of our layout. */
export function* fingerprintsOf(content: Buffer): Iterable<string> {
  yield fingerprint(content);
  try {
    yield fingerprint(encodeContent(decodeContent(content, "")));
  } catch {
    // What is no state has no other layout. It is reported when it is read as one.
  }
}

type Version = Pick<State, "lineage" | "serial">;

const nameOf = ({ lineage, serial }: Version): string => `${lineage} ${serial}`;

/**
 * The states that one run has read from a storage or put there, and so may overwrite. Earlier ones count too, because a
 * server's reads may lag behind its writes: those of this run, any with a lower serial than it read, and none at all.
 */
export class KnownVersions {
  /** What the storage last confirmed that it holds. */
  latest: Buffer;
  /** Whether that is the run's state, with a lineage. */
  hasState: boolean;
  readonly #first: Version | undefined;
  readonly #confirmed = new Set<string>();
  /** A put that failed may yet have arrived. Only its bytes tell, as another run may have taken the same serial. */
  readonly #attempted = new Set<string>();

  /** `version` is that of `content`, if it was read as a state. */
  constructor(content: Buffer, version: Version | undefined) {
    this.latest = content;
    this.hasState = !!version?.lineage;
    this.#first = version && { lineage: version.lineage, serial: version.serial };
    if (version) this.#confirmed.add(nameOf(version));
    else this.#attempted.add(fingerprint(content));
  }

  /** Throws `DiagnosticError` if `content` is neither known nor a state. */
  has(content: Buffer, filename: string): boolean {
    if (content.length === 0 || content.equals(this.latest)) return true;
    for (const found of fingerprintsOf(content)) if (this.#attempted.has(found)) return true;
    const found = decodeContent(content, filename);
    return (
      this.#confirmed.has(nameOf(found)) ||
      (found.lineage === this.#first?.lineage && found.serial < this.#first.serial)
    );
  }

  async putting(content: Buffer, version: Version & { fingerprint: string }, put: () => Promise<void>): Promise<void> {
    this.#attempted.add(version.fingerprint);
    await put();
    this.#confirmed.add(nameOf(version));
    [this.latest, this.hasState] = [content, true];
  }
}
