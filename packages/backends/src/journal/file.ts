import { mkdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, resolve } from "node:path";
import { codeOf, pathIn, readIfPresent, writePrivateFile } from "@terrace/system";
import { headerLine, type JournalContent, type JournalHeader, parseJournal } from "./format.ts";
import { JournalWriter } from "./writer.ts";

/** The journals that this process has open, by path. Its ID alone cannot tell one of its runs from another. */
const openHere = new Map<string, JournalFile>();

/** The file on this machine that holds one state's journal. */
export class JournalFile {
  /** The path as users see it. */
  readonly name: string;
  readonly #path: string;
  #writer: JournalWriter | undefined;

  constructor(workingDirectory: string, name: string) {
    this.name = name;
    this.#path = pathIn(workingDirectory, name);
  }

  /** Set from `begin` until `close`. */
  get writer(): JournalWriter | undefined {
    return this.#writer;
  }

  /** Undefined if there is none, or nothing in it. */
  read(): JournalContent | undefined {
    const bytes = readIfPresent(this.#path);
    const content = bytes && parseJournal(bytes, this.name);
    return content?.entries.length ? content : undefined;
  }

  /** Whether the run that wrote this header is still going. One on another machine is taken to have ended. */
  isBeingWritten({ host, pid }: JournalHeader): boolean {
    if (host !== hostname()) return false;
    if (pid === process.pid) return openHere.has(resolve(this.#path));
    try {
      return process.kill(pid, 0);
    } catch (thrown) {
      return codeOf(thrown) === "EPERM";
    }
  }

  /** Starts the journal anew, as this process's. The old one may be the only other copy of `lines`, so it goes last. */
  begin(base: string, lineage: string, lines: readonly string[]): JournalWriter {
    this.close();
    const text = headerLine({ base, lineage, host: hostname(), pid: process.pid }) + lines.join("");
    mkdirSync(dirname(this.#path), { recursive: true });
    if (lines.length === 0) this.#writer = new JournalWriter(this.#path, 0, text);
    else {
      writePrivateFile(this.#path, text);
      this.#writer = new JournalWriter(this.#path, Buffer.byteLength(text), "");
    }
    openHere.set(resolve(this.#path), this);
    return this.#writer;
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
    if (openHere.get(resolve(this.#path)) === this) openHere.delete(resolve(this.#path));
    writer?.close();
  }
}
