import { closeSync, copyFileSync, mkdirSync, openSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatSize } from "../sizes.ts";

/** How much an archive may unpack to. */
export interface ExtractionLimits {
  readonly mostBytes: number;
  readonly mostEntries: number;
}

const DRIVE = /^[A-Za-z]:/;
const ABSOLUTE = /^([/\\]|[A-Za-z]:)/;

const partsOf = (path: string): string[] => path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");

/**
 * Writes named entries into a new folder. An entry that leaves it or passes the limits throws an `Error` whose message is
 * a clause, and the caller then removes the folder. A name that starts with `/` is taken to start at the folder. Call
 * `finish` after the last entry.
 */
export class Extraction {
  readonly limits: ExtractionLimits;
  readonly #root: string;
  readonly #links: { readonly path: string; readonly target: string }[] = [];
  readonly #onStrayLink: ((name: string) => void) | undefined;
  #bytes = 0;
  #entries = 0;

  /** With `onStrayLink`, a link that leads out is reported to that and left out, and is no error. */
  constructor(root: string, limits: ExtractionLimits, onStrayLink?: (name: string) => void) {
    this.#onStrayLink = onStrayLink;
    this.#root = root;
    this.limits = limits;
    mkdirSync(root, { recursive: true });
  }

  #pathOf(name: string): string {
    const parts = partsOf(name);
    if (DRIVE.test(name) || parts.includes("..")) {
      throw new Error(`its entry ${JSON.stringify(name)} leads out of the package`);
    }
    return join(this.#root, ...parts);
  }

  #admit(name: string): string {
    if (++this.#entries > this.limits.mostEntries)
      throw new Error(`it has more than ${this.limits.mostEntries} entries`);
    const path = this.#pathOf(name);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  #stray(name: string): void {
    if (!this.#onStrayLink) throw new Error(`its link ${JSON.stringify(name)} leads out of the package`);
    this.#onStrayLink(name);
  }

  #count(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > this.limits.mostBytes)
      throw new Error(`it unpacks to more than ${formatSize(this.limits.mostBytes)}`);
  }

  /** A folder, which may stay empty. Those that other entries need are made anyway. */
  directory(name: string): void {
    mkdirSync(this.#admit(name), { recursive: true });
  }

  /** Of its mode, a file keeps only whether it can be run. */
  async file(name: string, mode: number, content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void> {
    const file = openSync(this.#admit(name), "w", mode & 0o111 ? 0o755 : 0o644);
    try {
      for await (const piece of content) {
        this.#count(piece.length);
        writeFileSync(file, piece);
      }
    } finally {
      closeSync(file);
    }
  }

  /** A hard link, which becomes a copy of the earlier entry. */
  copy(name: string, original: string): void {
    const from = this.#pathOf(original);
    this.#count(statSync(from).size);
    copyFileSync(from, this.#admit(name));
  }

  /** A target may climb only at its start: after a step that may itself be a link, `..` could lead anywhere. */
  link(name: string, target: string): void {
    const path = this.#admit(name);
    const parts = partsOf(target);
    const climbs = parts.lastIndexOf("..") + 1;
    const climbsLate = parts.slice(0, climbs).some((part) => part !== "..");
    if (ABSOLUTE.test(target) || climbsLate || climbs >= partsOf(name).length) this.#stray(name);
    else this.#links.push({ path, target: parts.join("/") || "." });
  }

  /** Links are made last, so that nothing is ever written through one. */
  finish(): void {
    for (const { path, target } of this.#links) symlinkSync(target, path);
  }
}
