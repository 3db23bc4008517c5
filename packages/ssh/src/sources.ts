import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { RemoteSource } from "@terrace/engine";
import { homeOf, pathIn, relativeMessage, type Surroundings } from "@terrace/system";
import { failure } from "./failure.ts";

/** Something to upload. */
export type Entry = { readonly name: string } & (
  | { readonly bytes: Buffer }
  | { readonly path: string; readonly size: number }
  | { readonly entries: readonly Entry[] }
);

/** A path as the configuration writes it, where `~` is the user's home. */
export const localPath = (path: string, surroundings: Surroundings): string =>
  /^~(?:$|[/\\])/.test(path) ? homeOf(surroundings) + path.slice(1) : pathIn(surroundings.workingDirectory, path);

/** Follows links. `above` holds the real paths of the folders on the way here, so that a link back to one is refused. */
function entryAt(path: string, name: string, above: readonly string[]): Entry {
  const found = statSync(path);
  if (found.isFile()) return { name, path, size: found.size };
  if (!found.isDirectory()) throw new Error(`'${path}' is neither a file nor a folder`);
  const real = realpathSync.native(path);
  if (above.includes(real)) throw new Error(`'${path}' is a link to a folder that holds it`);
  const children = readdirSync(path).sort();
  return { name, entries: children.map((child) => entryAt(pathIn(path, child), child, [...above, real])) };
}

function reading<T>(what: string, surroundings: Surroundings, read: () => T): T {
  try {
    return read();
  } catch (thrown) {
    throw failure(`The ${what} could not be read.`, relativeMessage(thrown, surroundings.workingDirectory));
  }
}

/** Lists all that a source holds, so that a fault in it is found before anything is sent. */
export function entryOf(source: RemoteSource, surroundings: Surroundings): Entry {
  if ("text" in source) return { name: "", bytes: Buffer.from(source.text) };
  const path = localPath(source.path, surroundings);
  return reading("source", surroundings, () => entryAt(path, basename(resolve(path)), []));
}

export const scriptOf = (source: RemoteSource, surroundings: Surroundings): Buffer =>
  "text" in source
    ? Buffer.from(source.text)
    : reading("script", surroundings, () => readFileSync(localPath(source.path, surroundings)));
