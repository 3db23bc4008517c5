import { lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

const PREFIX = ".staging-";
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

/**
 * A new folder in `parent` for work that is renamed into place. The caller removes it; those that killed runs left a day
 * ago are removed here. Throws Node's error if it cannot be made.
 */
export function stagingDirectory(parent: string): string {
  mkdirSync(parent, { recursive: true });
  for (const name of readdirSync(parent).filter((name) => name.startsWith(PREFIX))) {
    const changed = lstatSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changed > ABANDONED_AFTER_MS) rmSync(join(parent, name), { recursive: true, force: true });
  }
  return mkdtempSync(join(parent, PREFIX));
}

/** Renames `draft` to `destination`. What was there moves beside `draft`. A failure moves it back, and throws Node's error. */
export function swapIn(draft: string, destination: string): void {
  const old = lstatSync(destination, { throwIfNoEntry: false }) && `${draft}.old`;
  if (old) renameSync(destination, old);
  try {
    renameSync(draft, destination);
  } catch (thrown) {
    if (old) renameSync(old, destination);
    throw thrown;
  }
}
