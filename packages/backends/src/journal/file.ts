import { mkdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { readIfPresent, writePrivateFile } from "@terrace/system";
import { headerLine, type JournalContent, parseJournal } from "./format.ts";
import { JournalWriter } from "./writer.ts";

/** The journal on this machine of a state on a server. */
export class RemoteJournal {
  readonly path: string;
  #writer: JournalWriter | undefined;

  constructor(path: string) {
    this.path = path;
  }

  get writer(): JournalWriter | undefined {
    return this.#writer;
  }

  read(): JournalContent | undefined {
    const bytes = readIfPresent(this.path);
    const content = bytes && parseJournal(bytes, this.path);
    return content?.entries.length ? content : undefined;
  }

  /** Goes on with an earlier run's journal. */
  resume({ length }: JournalContent): JournalWriter {
    this.#writer = new JournalWriter(this.path, length, "");
    return this.#writer;
  }

  /** Replaces the journal, whole or not at all, by one that builds on another state. */
  restart(base: string, lineage: string, lines: readonly string[]): JournalWriter {
    const text = headerLine({ base, lineage, host: hostname(), pid: process.pid }) + lines.join("");
    mkdirSync(dirname(this.path), { recursive: true });
    writePrivateFile(this.path, text);
    this.close();
    this.#writer = new JournalWriter(this.path, Buffer.byteLength(text), "");
    return this.#writer;
  }

  setAside(): void {
    renameSync(this.path, `${this.path}.${Date.now()}.unapplied`);
  }

  drop(): void {
    this.close();
    rmSync(this.path, { force: true });
  }

  close(): void {
    const writer = this.#writer;
    this.#writer = undefined;
    writer?.close();
  }
}
