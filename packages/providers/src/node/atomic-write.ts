import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Readers see the old file or the new one, never a part. */
export function writeAtomically(path: string, content: Uint8Array | string, directoryMode?: number): void {
  mkdirSync(dirname(path), { recursive: true, mode: directoryMode });
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
