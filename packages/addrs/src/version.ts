/** The version of the Terraform language that Terrace implements, and reports to modules, providers and state. */
export const LANGUAGE_VERSION = "1.15.5";

/** A version number. */
export interface Version {
  /** The numbers as written: `1.2` has two. Missing ones count as zero. */
  readonly numbers: readonly number[];
  /** What follows the dash, or empty. */
  readonly prerelease: string;
  /** What follows the plus sign, or empty. It has no part in ordering. */
  readonly build: string;
}

const VERSION = /^v?(\d+(?:\.\d+)*)(?:(?:-|(?=[A-Za-z]))([\w~-]+(?:\.[\w~-]+)*))?(?:\+([\w~-]+(?:\.[\w~-]+)*))?$/;

/** Reads a version such as `1.2.3`, `v1.2` or `1.0.0-beta.1`; undefined if the text is none. */
export function parseVersion(text: string): Version | undefined {
  const [, digits, prerelease = "", build = ""] = VERSION.exec(text) ?? [];
  const numbers = digits?.split(".").map(Number);
  return numbers?.every(Number.isSafeInteger) ? { numbers, prerelease, build } : undefined;
}

/** Writes a version with at least `length` numbers. */
export function formatVersion({ numbers, prerelease, build }: Version, length = 3): string {
  const padded = Array.from({ length: Math.max(length, numbers.length) }, (_, at) => numbers[at] ?? 0);
  return `${padded.join(".")}${prerelease && `-${prerelease}`}${build && `+${build}`}`;
}

/** Orders by the numbers alone. */
export function compareNumbers(a: Version, b: Version): number {
  for (let at = 0; at < Math.max(a.numbers.length, b.numbers.length); at++) {
    const order = (a.numbers[at] ?? 0) - (b.numbers[at] ?? 0);
    if (order !== 0) return order;
  }
  return 0;
}

function compareLabels(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return aIsNumber ? Number(a) - Number(b) : a < b ? -1 : a > b ? 1 : 0;
}

function comparePrereleases(a: string, b: string): number {
  if (a === "" || b === "") return b.length - a.length;
  const [left, right] = [a.split("."), b.split(".")];
  for (let at = 0; at < Math.min(left.length, right.length); at++) {
    const order = compareLabels(left[at] as string, right[at] as string);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** Negative, zero or positive, as Semantic Versioning orders: a pre-release comes before its release. */
export const compareVersions = (a: Version, b: Version): number =>
  compareNumbers(a, b) || comparePrereleases(a.prerelease, b.prerelease);
