import { archiveFormatOf, type Network, type OnProgress } from "@terrace/download";
import type { Surroundings } from "@terrace/system";

/** The most that one module's package may be, packed and unpacked. */
export const LIMITS = { mostBytes: 2 ** 30, mostEntries: 100_000 };

/** A package's URL, taken apart. */
export interface PackageAddress {
  /** What stands before `::`, or else the scheme. */
  readonly getter: string;
  /** Without the parameters below. */
  readonly url: URL;
  /** What stands before the query, as it was written. */
  readonly written: string;
  /** From `?archive=`, or else from the path's ending. */
  readonly format: string | undefined;
  readonly checksum: string | undefined;
}

/** What a getter works with. */
export interface Job {
  /** Does not exist yet. Temporary files may take its name and a suffix. */
  readonly destination: string;
  readonly surroundings: Surroundings;
  readonly network: Network;
  readonly onProgress: OnProgress;
  /** Told of a link in an archive that was left out. */
  readonly onStrayLink: (name: string) => void;
}

/** Removes a parameter and gives its value. The others keep their exact text, as a signature may cover it. */
export function takeParameter(url: URL, name: string): string | undefined {
  const value = url.searchParams.get(name);
  if (value === null) return undefined;
  const pairs = url.search.slice(1).split("&");
  url.search = pairs.filter((pair) => pair.split("=")[0] !== name).join("&");
  return value || undefined;
}

export function parsePackageAddress(text: string): PackageAddress {
  const [, forced, rest = text] = /^([A-Za-z0-9]+)::(.+)$/s.exec(text) ?? [];
  if (!URL.canParse(rest)) throw new Error("it is not a valid URL");
  const url = new URL(rest);
  const named = takeParameter(url, "archive");
  const format = named === "false" ? undefined : (named ?? archiveFormatOf(url.pathname));
  return {
    getter: forced ?? url.protocol.slice(0, -1),
    url,
    written: rest.replace(/[?#].*/s, ""),
    format,
    checksum: takeParameter(url, "checksum"),
  };
}
