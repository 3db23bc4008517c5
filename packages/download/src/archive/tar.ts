import { createReadStream } from "node:fs";
import { pipeline, type Writable } from "node:stream";
import { createGunzip } from "node:zlib";
import { type Surroundings, start } from "@terrace/system";
import { Parser, type ReadEntry } from "tar";
import { formatSize } from "../sizes.ts";
import type { Extraction } from "./extraction.ts";

export type Compression = "none" | "gzip" | "bzip2" | "xz";

/** More than the headers and padding of one entry take. */
const OVERHEAD = 4096;

/** Node cannot read bzip2 or xz, so the programs of those names do. */
async function* decompressed(
  archive: string,
  compression: Compression,
  surroundings: Surroundings,
): AsyncIterable<Buffer> {
  const file = createReadStream(archive);
  if (compression === "none") return yield* file;
  if (compression === "gzip") return yield* pipeline(file, createGunzip(), () => {});
  const { child, ended } = start(compression, ["-dc"], { ...surroundings, takesInput: true });
  pipeline(file, child.stdin as Writable, () => {});
  yield* child.stdout;
  const result = await ended.catch(() => undefined);
  if (!result) throw new Error(`unpacking it needs the program ${compression}, which was not found`);
  if (result.status !== 0) throw new Error(`${compression} could not read it`);
}

async function write(entry: ReadEntry, into: Extraction): Promise<void> {
  const { type, path, linkpath = "", mode = 0 } = entry;
  if (type === "File" || type === "OldFile" || type === "ContiguousFile") return into.file(path, mode, entry);
  if (type === "Directory") into.directory(path);
  else if (type === "SymbolicLink") into.link(path, linkpath);
  else if (type === "Link") into.copy(path, linkpath);
  else throw new Error(`its entry ${JSON.stringify(path)} is not a file, a folder or a link`);
  entry.resume();
}

/** The library only parses; `Extraction` decides what is written. */
export async function untar(
  archive: string,
  compression: Compression,
  into: Extraction,
  surroundings: Surroundings,
): Promise<void> {
  const { mostBytes, mostEntries } = into.limits;
  const parser = new Parser({ strict: true });
  let written = Promise.resolve();
  const failed = new Promise<never>((_, reject) => {
    parser.on("error", reject).on("entry", (entry: ReadEntry) => {
      written = written.then(() => write(entry, into));
      written.catch(reject);
    });
    parser.on("ignoredEntry", ({ path }: ReadEntry) =>
      reject(new Error(`its entry ${JSON.stringify(path)} cannot be read`)),
    );
  });
  const next = (event: string) => new Promise((resolve) => parser.once(event, resolve));
  const ended = next("end");
  failed.catch(() => {});
  let size = 0;
  for await (const piece of decompressed(archive, compression, surroundings)) {
    size += piece.length;
    if (size > mostBytes + mostEntries * OVERHEAD) throw new Error(`it unpacks to more than ${formatSize(mostBytes)}`);
    if (!parser.write(piece)) await Promise.race([failed, next("drain")]);
  }
  parser.end();
  await Promise.race([failed, ended]);
  await Promise.race([failed, written]);
}
