import { readdirSync, readFileSync, statSync } from "node:fs";
import type { FileReader } from "@terrace/analysis";

const SHORTEST_WAIT_MS = 500;
/** Looking takes at most one part in this many of the time, however much has been read. */
const REST_FACTOR = 50;

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

/** A link to a folder is not listed as one, so that no search goes round in a circle. */
function entriesOf(folder: string): string[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
  } catch {
    return undefined;
  }
}

/** Changes with a file, or with anything in a folder, down to an installed provider's executable. */
export function deepStampOf(path: string, depth = 6): string {
  const inside = (depth > 0 && entriesOf(path)) || [];
  return [stampOf(path), ...inside.map((name) => deepStampOf(`${path}/${name}`, depth - 1))].join("\n");
}

/**
 * Reads files, and tells when one that was read has changed. It looks again and again, since not every editor reports changes,
 * and the system's watchers miss network folders and can run out.
 */
export class Disk implements FileReader {
  readonly #stamps = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;

  /** Without its byte-order mark, as an editor has it. */
  readFile(path: string): string | undefined {
    this.note(path);
    return statOf(path)?.isFile() ? new TextDecoder().decode(readFileSync(path)) : undefined;
  }

  readFolder(path: string): string[] | undefined {
    this.note(path);
    return entriesOf(path);
  }

  /** To be called before the path is read, so that no change falls in between. */
  note(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(path));
  }

  /** The paths that have changed since they were read. Each is told once, until it is read again. */
  changes(): string[] {
    const changed = [...this.#stamps].filter(([path, stamp]) => stampOf(path) !== stamp).map(([path]) => path);
    for (const path of changed) this.#stamps.delete(path);
    return changed;
  }

  /** Calls `look` regularly, until `stop`. */
  poll(look: () => void, wait = SHORTEST_WAIT_MS): void {
    this.#timer = setTimeout(() => {
      const began = performance.now();
      look();
      this.poll(look, Math.max(SHORTEST_WAIT_MS, (performance.now() - began) * REST_FACTOR));
    }, wait).unref();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
