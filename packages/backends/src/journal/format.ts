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
  | { readonly kind: "snapshot"; readonly fingerprint: string; readonly text: string };

export interface JournalContent {
  readonly header: JournalHeader;
  readonly entries: readonly JournalEntry[];
}

// Loaded on first use: a plan has no journal, and the module adds to the start-up time.
const checksum = (text: string | Uint8Array): string =>
  process.getBuiltinModule("node:zlib").crc32(text).toString(16).padStart(8, "0");

/** The SHA-256 of a state's bytes, without white space at the end. */
export function fingerprint(content: Uint8Array): string {
  let end = content.length;
  while (end > 0 && (content[end - 1] === 32 || content[end - 1] === 10)) end--;
  return digest("sha256", content.subarray(0, end)).toString("hex");
}

const SEALED = "sealed ";

/** A text as the file has it. */
export function lineOf(plain: string, seal: Seal | undefined): string {
  const text = seal ? `${SEALED}${seal(Buffer.from(plain))}` : plain;
  return `${checksum(text)} ${text}\n`;
}

export const headerText = (header: JournalHeader): string =>
  `journal ${JSON.stringify({ version: FORMAT_VERSION, ...header })}`;

export const entryText = (entry: JournalEntry): string =>
  entry.kind === "record" ? `record ${entry.text}` : `snapshot ${entry.fingerprint} ${entry.text.replaceAll("\n", "")}`;

export const recordText = (record: JournalRecord): string => entryText({ kind: "record", text: encodeRecord(record) });

/** Whether an entry changes an instance. Each that does is one step of the state's serial. */
export const isResult = ({ kind, text }: JournalEntry): boolean =>
  kind === "record" && /^\{"(?:resource|removed)"/.test(text);

function refuse(filename: string, problem: string): never {
  const advice = "It may record objects that the state lacks, so look into it before you remove it.";
  throw new DiagnosticError(error("Unreadable state journal", `${filename} ${problem}. ${advice}`));
}

/** The texts of a journal's lines, up to where it was cut short. */
export function wholeLines(bytes: Buffer, filename: string): string[] {
  const lines: string[] = [];
  let length = 0;
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
    const body = bytes.subarray(start + 9, end);
    if (bytes.toString("latin1", start, start + 8) !== checksum(body)) continue;
    if (start !== length) refuse(filename, `is damaged at line ${lines.length + 1}`);
    lines.push(body.toString());
    length = end + 1;
  }
  return lines;
}

/** A plain line goes to the cipher too, which refuses it unless plain text is allowed: anyone could have written it. */
async function opened(
  lines: readonly string[],
  filename: string,
  cipher: Cipher | undefined,
): Promise<readonly string[]> {
  if (!cipher)
    return lines[0]?.startsWith(SEALED) ? refuse(filename, "is encrypted, and no encryption is set up") : lines;
  const texts: string[] = [];
  for (const line of lines) {
    const stored = Buffer.from(line.startsWith(SEALED) ? line.slice(SEALED.length) : line);
    texts.push((await cipher.open(stored, filename)).content.toString());
  }
  return texts;
}

/** Reads `wholeLines`, of which there is at least one. */
export async function parseJournal(
  lines: readonly string[],
  filename: string,
  cipher?: Cipher,
): Promise<JournalContent> {
  const [first = "", ...rest] = await opened(lines, filename, cipher);
  const header = first.startsWith("journal ") ? JSON.parse(first.slice("journal ".length)) : {};
  if (header.version !== FORMAT_VERSION) refuse(filename, "was written by another version of Terrace");
  const entries = rest.map((text): JournalEntry => {
    if (text.startsWith("record ")) return { kind: "record", text: text.slice("record ".length) };
    const [prefix, hash] = /^snapshot (\w+) /.exec(text) ?? refuse(filename, "has a line of an unknown kind");
    return { kind: "snapshot", fingerprint: hash as string, text: text.slice(prefix.length) };
  });
  return { header, entries };
}
