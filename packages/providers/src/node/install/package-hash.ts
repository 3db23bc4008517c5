import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest, digestFile } from "@terrace/system";
import { isSettled, stampOf } from "@terrace/system/internal";
import type { Cache } from "../cache.ts";

const KIND = "hashes-v1";

export const hashFile = (path: string): string => digestFile("sha256", path).toString("hex");

const filesUnder = (root: string, prefix = ""): string[] =>
  readdirSync(join(root, prefix), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(root, `${prefix}${entry.name}/`) : prefix + entry.name,
  );

/** The `h1:` hash of an unpacked package. It is computed again only when a file's size, inode or times have changed. */
export function hashPackage(directory: string, cache?: Cache): string {
  const root = realpathSync.native(directory);
  const names = filesUnder(root).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const stats = names.map((name) => statSync(join(root, name), { bigint: true }));
  const stamp = JSON.stringify([names, stats.map(stampOf)]);
  const [knownStamp, knownHash] = cache?.read(KIND, root)?.toString().split("\n") ?? [];
  if (knownHash && knownStamp === stamp) return knownHash;
  const mayKeep = stats.every(isSettled);
  const lines = names.map((name) => `${hashFile(join(root, name))}  ${name}\n`);
  const hash = `h1:${digest("sha256", lines.join("")).toString("base64")}`;
  if (mayKeep) cache?.write(KIND, root, Buffer.from(`${stamp}\n${hash}`));
  return hash;
}
