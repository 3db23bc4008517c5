import { closeSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { pathIn, readIfPresent, writePrivateFile } from "@terrace/system";
import type { Cipher, Seal } from "../cipher.ts";
import {
  headerText,
  type JournalContent,
  type JournalHeader,
  type LineText,
  lineOf,
  parseJournal,
  piecesOfLine,
  wholeLines,
} from "./format.ts";
import { isMarkedInUse } from "./in-use.ts";
import { JournalWriter } from "./writer.ts";

/** The file on this machine that holds one state's journal. It takes and gives plain text. */
export class JournalFile {
  /** The path as users see it. */
  readonly name: string;
  readonly #path: string;
  readonly #cipher: Cipher | undefined;
  #seal: Seal | undefined;
  #writer: JournalWriter | undefined;

  constructor(workingDirectory: string, name: string, cipher?: Cipher) {
    this.name = name;
    this.#path = pathIn(workingDirectory, name);
    this.#cipher = cipher;
  }

  /** True from `begin` until `close`. */
  get isOpen(): boolean {
    return this.#writer !== undefined;
  }

  /** Whether the file has anything but a header. */
  hasEntries(): boolean {
    return this.#lines().length > 1;
  }

  /** Undefined if there is none, or nothing in it. */
  async read(): Promise<JournalContent | undefined> {
    const lines = this.#lines();
    return lines.length > 1 ? parseJournal(lines, this.name, this.#cipher) : undefined;
  }

  /** Whether the run that began it is still going. */
  isBeingWritten(): boolean {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.#path, "r");
      return isMarkedInUse(descriptor);
    } catch {
      // Its writer has just finished and removed it.
      return false;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** Gets the key for writing. It must come before `begin`. */
  async prepare(): Promise<void> {
    this.#seal = await this.#cipher?.sealer();
  }

  /** Starts the journal anew, as this run's. The old one may be the only other copy of `texts`, so it goes last. */
  begin(header: Omit<JournalHeader, "host" | "pid">, texts: readonly LineText[]): void {
    this.close();
    const all = [headerText({ ...header, host: hostname(), pid: process.pid }), ...texts];
    const content = Buffer.concat(all.flatMap((text) => [...piecesOfLine(text, this.#seal)]));
    mkdirSync(dirname(this.#path), { recursive: true });
    if (texts.length > 0) writePrivateFile(this.#path, content);
    this.#writer =
      texts.length > 0
        ? new JournalWriter(this.#path, content.length, [])
        : new JournalWriter(this.#path, 0, [content]);
  }

  /** Resolves once the text is on the disk. */
  append(text: string): Promise<void> {
    return (this.#writer as JournalWriter).append(lineOf(text, this.#seal));
  }

  /** Returns once the text, and all that came before it, is on the disk. */
  appendNow(text: LineText): void {
    (this.#writer as JournalWriter).appendNow(piecesOfLine(text, this.#seal));
  }

  /** Keeps it for people to read, under a name that no run looks for. */
  setAside(): void {
    renameSync(this.#path, `${this.#path}.${Date.now()}.unapplied`);
  }

  drop(): void {
    this.close();
    rmSync(this.#path, { force: true });
  }

  /** Leaves it on the disk, with all that was appended. */
  close(): void {
    const writer = this.#writer;
    this.#writer = undefined;
    writer?.close();
  }

  #lines(): Buffer[] {
    const bytes = readIfPresent(this.#path);
    return bytes ? wholeLines(bytes, this.name) : [];
  }
}
