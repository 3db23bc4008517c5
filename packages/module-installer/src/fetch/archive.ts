import { extractArchive } from "@terrace/download";
import { digestFile } from "@terrace/system";
import { type Job, LIMITS, type PackageAddress } from "./address.ts";

const ALGORITHMS: Readonly<Record<number, string>> = { 32: "md5", 40: "sha1", 64: "sha256", 128: "sha512" };

function verify(file: string, checksum: string): void {
  const [, named, expected = ""] = /^(?:(md5|sha1|sha256|sha512):)?([\da-f]+)$/.exec(checksum.toLowerCase()) ?? [];
  const algorithm = named ?? ALGORITHMS[expected.length];
  if (!algorithm) throw new Error("its checksum is not md5:, sha1:, sha256: or sha512: followed by hex digits");
  const actual = digestFile(algorithm, file).toString("hex");
  if (actual !== expected) throw new Error(`its checksum is ${algorithm}:${actual}, not the one in its address`);
}

/** Checks an archive against the checksum in its address, and unpacks it. */
export async function unpack(
  file: string,
  { format = "", checksum }: PackageAddress,
  { destination, surroundings, onStrayLink }: Job,
) {
  if (checksum) verify(file, checksum);
  await extractArchive(file, destination, { format, onStrayLink, ...LIMITS, ...surroundings });
}
