import { pathIn, type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { Extraction, type ExtractionLimits } from "./extraction.ts";
import type { Compression } from "./tar.ts";

const TAR_FORMATS = new Map<string, Compression>([
  ["tar.gz", "gzip"],
  ["tgz", "gzip"],
  ["tar.bz2", "bzip2"],
  ["tar.tbz2", "bzip2"],
  ["tbz2", "bzip2"],
  ["tar.xz", "xz"],
  ["txz", "xz"],
  ["tar", "none"],
]);

const formats = (): string[] => ["zip", ...TAR_FORMATS.keys()];

/** The format that a file's name shows, such as `tar.gz`. Undefined if it is none that can be unpacked. */
export const archiveFormatOf = (name: string): string | undefined =>
  formats().find((format) => name.endsWith(`.${format}`));

/** What to unpack, and how. `bzip2` and `xz` are looked for on the environment's `PATH`. */
export interface ExtractOptions extends ExtractionLimits, SurroundingsOptions {
  /** One that `archiveFormatOf` gives. */
  readonly format: string;
  /** Every entry of a zip becomes a file that can be run, and none a link. Zips made on Windows carry no modes. */
  readonly asPrograms?: boolean | undefined;
  /** Told of each link that leads out of the folder, which is then left out. Without this, such a link is an error. */
  readonly onStrayLink?: ((name: string) => void) | undefined;
}

/**
 * Unpacks an archive into a new folder, which the caller removes after a failure. Rejects with an `Error` whose message
 * is a clause about the archive, such as "it unpacks to more than 1 GiB".
 */
export async function extractArchive(archive: string, directory: string, options: ExtractOptions): Promise<void> {
  const { format, asPrograms = false } = options;
  const surroundings = surroundingsOf(options);
  const path = pathIn(surroundings.workingDirectory, archive);
  const into = new Extraction(pathIn(surroundings.workingDirectory, directory), options, options.onStrayLink);
  const compression = TAR_FORMATS.get(format);
  if (compression) await (await import("./tar.ts")).untar(path, compression, into, surroundings);
  else if (format === "zip") await (await import("./zip.ts")).unzip(path, into, asPrograms);
  else throw new Error(`its format ${JSON.stringify(format)} is not one of ${formats().join(", ")}`);
  into.finish();
}
