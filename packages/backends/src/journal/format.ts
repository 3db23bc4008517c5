/**
 * The journal's text, in version 1 of its format. Each line is `CRC-32 SPACE TEXT`, and the first is the header:
 *
 *   … journal {"version":1,"base":"9f86…","lineage":"…","host":"ci-7","pid":412}
 *   … record {"create":"a.b"}
 *   … record {"resource":{…}}
 *   … snapshot 60303… {"version":4,…}
 *
 * Under encryption each text, the header too, is replaced by `sealed ENVELOPE`.
 *
 * Lines are only ever appended, so a crash can spoil the end alone. A bad line at the end is therefore dropped: it was
 * never synced, and so never acknowledged. A bad line before a good one is damage, and an error.
 */
import { DiagnosticError, error } from "@terrace/diagnostics";
import { encodeRecord, type JournalRecord } from "@terrace/state";
import { digest } from "@terrace/system";

import type { Cipher, Seal } from "../cipher.ts";

const FORMAT_VERSION = 1;
const LINE_FEED = 10;
const PIECE_BYTES = 1 << 16;

/** Names the state on which a journal builds, and the process that writes it. */
export interface JournalHeader {
  /** The state's `fingerprint`, which covers its lineage and serial. */
  readonly base: string;
  readonly lineage: string;
  /** For people. A writer shows that it is alive by a lock on the file. */
  readonly host: string;
  readonly pid: number;
  /** The fingerprint of an edit that is being stored. The journal then holds only the state to go back to. */
  readonly edit?: string | undefined;
}

/** A snapshot is a whole state, kept here before it is put in the storage. */
export type JournalEntry =
  | { readonly kind: "record"; readonly text: string }
  | { readonly kind: "snapshot"; readonly fingerprint: string; readonly content: Buffer };

export interface JournalContent {
  readonly header: JournalHeader;
  readonly entries: readonly JournalEntry[];
}

// Loaded on first use: a plan has no journal, and the module adds to the start-up time.
const crc32 = (text: string | Uint8Array, start = 0): number =>
  process.getBuiltinModule("node:zlib").crc32(text, start);
const hexOf = (sum: number): string => sum.toString(16).padStart(8, "0");
const checksum = (text: string | Uint8Array): string => hexOf(crc32(text));

/** The SHA-256 of a state's bytes, without white space at the end. */
export function fingerprint(content: Uint8Array): string {
  let end = content.length;
  while (end > 0 && (content[end - 1] === 32 || content[end - 1] === 10)) end--;
  return digest("sha256", content.subarray(0, end)).toString("hex");
}

const SEALED = "sealed ";

/** What a line says. A snapshot's may be too long for a string, so it is runs of bytes, which can be read many times. */
export type LineText = string | Iterable<Buffer>;

/** A text as the file has it. */
export function lineOf(plain: string, seal: Seal | undefined): string {
  const text = seal ? `${SEALED}${seal(Buffer.from(plain))}` : plain;
  return `${checksum(text)} ${text}\n`;
}

/** The same in pieces, so that a snapshot is never copied whole unless it is to be sealed. */
export function* piecesOfLine(text: LineText, seal: Seal | undefined): Generator<Buffer> {
  if (typeof text === "string") return yield Buffer.from(lineOf(text, seal));
  const body = seal ? [Buffer.from(SEALED), seal(Buffer.concat([...text]))] : text;
  let sum = 0;
  for (const piece of body) sum = crc32(piece, sum);
  yield Buffer.from(`${hexOf(sum)} `);
  yield* body;
  yield Buffer.of(LINE_FEED);
}

function* withoutLineFeeds(content: Buffer): Generator<Buffer> {
  for (let start = 0; start < content.length; start += PIECE_BYTES) {
    // Latin-1 keeps every byte as it is, also of a character that the piece divides.
    const piece = content.toString("latin1", start, start + PIECE_BYTES).replaceAll("\n", "");
    if (piece !== "") yield Buffer.from(piece, "latin1");
  }
}

export const headerText = (header: JournalHeader): string =>
  `journal ${JSON.stringify({ version: FORMAT_VERSION, ...header })}`;

export function entryText(entry: JournalEntry): LineText {
  if (entry.kind === "record") return `record ${entry.text}`;
  return {
    *[Symbol.iterator]() {
      yield Buffer.from(`snapshot ${entry.fingerprint} `);
      yield* withoutLineFeeds(entry.content);
    },
  };
}

export const recordText = (record: JournalRecord): string => `record ${encodeRecord(record)}`;

/** Whether an entry changes an instance. Each that does is one step of the state's serial. */
export const isResult = (entry: JournalEntry): boolean =>
  entry.kind === "record" && /^\{"(?:resource|removed)"/.test(entry.text);

function refuse(filename: string, problem: string): never {
  const advice = "It may record objects that the state lacks, so look into it before you remove it.";
  throw new DiagnosticError(error("Unreadable state journal", `${filename} ${problem}. ${advice}`));
}

/** The texts of a journal's lines, up to where it was cut short. */
export function wholeLines(bytes: Buffer, filename: string): Buffer[] {
  const lines: Buffer[] = [];
  let length = 0;
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
    const body = bytes.subarray(start + 9, end);
    if (bytes.toString("latin1", start, start + 8) !== checksum(body)) continue;
    if (start !== length) refuse(filename, `is damaged at line ${lines.length + 1}`);
    lines.push(body);
    length = end + 1;
  }
  return lines;
}

/** Enough of a line to tell its kind, and a snapshot's fingerprint. */
const startOf = (line: Buffer): string => line.toString("latin1", 0, 128);
const isSealed = (line: Buffer): boolean => startOf(line).startsWith(SEALED);

/** A plain line goes to the cipher too, which refuses it unless plain text is allowed: anyone could have written it. */
async function opened(
  lines: readonly Buffer[],
  filename: string,
  cipher: Cipher | undefined,
): Promise<readonly Buffer[]> {
  if (!cipher)
    return lines.slice(0, 1).some(isSealed) ? refuse(filename, "is encrypted, and no encryption is set up") : lines;
  const texts: Buffer[] = [];
  for (const line of lines) {
    const stored = isSealed(line) ? line.subarray(SEALED.length) : line;
    texts.push((await cipher.open(stored, filename)).content);
  }
  return texts;
}

/** Reads `wholeLines`, of which there is at least one. */
export async function parseJournal(
  lines: readonly Buffer[],
  filename: string,
  cipher?: Cipher,
): Promise<JournalContent> {
  const texts = await opened(lines, filename, cipher);
  const first = String(texts[0]);
  const header = first.startsWith("journal ") ? JSON.parse(first.slice("journal ".length)) : {};
  if (header.version !== FORMAT_VERSION) refuse(filename, "was written by another version of Terrace");
  const entries = texts.slice(1).map((text): JournalEntry => {
    const start = startOf(text);
    if (start.startsWith("record ")) return { kind: "record", text: text.toString("utf8", "record ".length) };
    const [prefix, hash] = /^snapshot (\w+) /.exec(start) ?? refuse(filename, "has a line of an unknown kind");
    return { kind: "snapshot", fingerprint: hash as string, content: text.subarray(prefix.length) };
  });
  return { header, entries };
}
