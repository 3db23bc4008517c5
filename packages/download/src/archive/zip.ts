import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import type { Extraction } from "./extraction.ts";

const [KIND_BITS, LINK] = [0o170000, 0o120000];
const LONGEST_LINK = 4096;

async function* contentOf(zip: ZipFile, entry: Entry, name: string): AsyncIterable<Buffer> {
  let sum = 0;
  for await (const piece of await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry)) {
    sum = crc32(piece, sum);
    yield piece;
  }
  if (sum !== entry.crc32) throw new Error(`its entry ${JSON.stringify(name)} is damaged`);
}

async function write(zip: ZipFile, entry: Entry, into: Extraction, asPrograms: boolean): Promise<void> {
  // Names are left undecoded, as many tools write UTF-8 without saying so.
  const name = entry.fileName.toString();
  const mode = asPrograms ? 0o755 : entry.externalFileAttributes >>> 16;
  if (/[/\\]$/.test(name)) return into.directory(name);
  const isLink = (mode & KIND_BITS) === LINK && entry.uncompressedSize <= LONGEST_LINK;
  const content = contentOf(zip, entry, name);
  return isLink ? into.link(name, `${await buffer(content)}`) : into.file(name, mode, content);
}

/** Reads a zip entry by entry, so that its size does not matter to memory. */
export async function unzip(archive: string, into: Extraction, asPrograms: boolean): Promise<void> {
  const options = { lazyEntries: true, decodeStrings: false };
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(archive, options).catch((thrown) => {
    throw "syscall" in thrown ? thrown : new Error("it is not a zip archive, or is cut short");
  });
  await new Promise((resolve, reject) => {
    zip.on("entry", (entry) => write(zip, entry, into, asPrograms).then(() => zip.readEntry(), reject));
    zip.on("end", resolve).on("error", reject).readEntry();
  }).finally(() => zip.close());
}
