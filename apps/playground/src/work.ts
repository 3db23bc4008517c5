/** Texts by path. */
export type Files = ReadonlyMap<string, string>;

/** What a visitor works on, which is what is saved and shared. */
export interface Work {
  readonly files: Files;
  /** The text of the state file, once something has been applied. */
  readonly state?: string | undefined;
}

const MOST_FILES = 50;
/** Of all files together. */
export const MOST_CHARACTERS = 500_000;
const LONGEST_PATH = 120;

export const sizeOf = (files: Files): number => [...files.values()].reduce((sum, text) => sum + text.length, 0);

/** Why a new file cannot have this path beside the others, if it cannot. */
export function pathFault(path: string, others: readonly string[]): string | undefined {
  if (path.length > LONGEST_PATH) return `A path has at most ${LONGEST_PATH} characters.`;
  if (!path.split("/").every((name) => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(name)))
    return "A path is names of letters, digits, _ . and -, with / between them.";
  if (others.some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)))
    return "Another file or folder has that name.";
  return others.length >= MOST_FILES ? `There can be at most ${MOST_FILES} files.` : undefined;
}

export const workToJson = ({ files, state }: Work): string => JSON.stringify({ version: 1, files: [...files], state });

const isFile = (entry: unknown): entry is [string, string] =>
  Array.isArray(entry) && entry.length === 2 && entry.every((part) => typeof part === "string");

/** Reads text that anyone may have written. Throws an error that says what is wrong with it. */
export function workFromJson(text: string): Work {
  const { version, files: entries, state } = (JSON.parse(text) ?? {}) as Record<string, unknown>;
  if (version !== 1) throw new Error("It is from another version of the playground.");
  if (!Array.isArray(entries) || entries.length === 0 || !entries.every(isFile)) throw new Error("It holds no files.");
  if (state !== undefined && typeof state !== "string") throw new Error("Its state is not text.");
  const files = new Map<string, string>();
  for (const [path, content] of entries) {
    const fault = pathFault(path, [...files.keys()]);
    if (fault) throw new Error(fault);
    // The editor counts a line's end as one character, and the offsets of problems must agree with it.
    files.set(path, content.replace(/\r\n?/g, "\n"));
  }
  if (sizeOf(files) > MOST_CHARACTERS) throw new Error(`Its files have over ${MOST_CHARACTERS} characters.`);
  return { files, state };
}
