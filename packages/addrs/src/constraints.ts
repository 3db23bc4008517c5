import { DiagnosticError, error } from "@terrace/diagnostics";
import { compareNumbers, compareVersions, formatVersion, parseVersion, type Version } from "./version.ts";

/** In the order that a lock file lists them for one version. */
const OPERATORS = [">", ">=", "=", "~>", "<=", "<", "!="] as const;

interface Term {
  readonly operator: (typeof OPERATORS)[number];
  readonly version: Version;
}

/**
 * Terms that must all hold. The dialects differ: `~> 2` admits 3.0 in `"core"` (`required_version` and modules) but not
 * for a provider, and a provider's pre-release must be asked for exactly.
 */
export interface Constraints {
  readonly dialect: "core" | "provider";
  readonly terms: readonly Term[];
}

function invalid(term: string, fault: string): DiagnosticError {
  const detail = `${JSON.stringify(term)} ${fault}. A constraint looks like ">= 1.2.0, < 2.0.0" or "~> 1.2".`;
  return new DiagnosticError(error("Invalid version constraint", detail));
}

function parseTerm(text: string, dialect: Constraints["dialect"]): Term {
  const [, sign = "", rest = ""] = /^([<>=!~^]*)\s*(.*)$/s.exec(text) ?? [];
  const operator = OPERATORS.find((known) => known === (sign || "="));
  if (!operator) throw invalid(text, `starts with "${sign}", which is not one of ${OPERATORS.join(" ")}`);
  if (rest === "") throw invalid(text, "has no version");
  if (/\s/.test(rest)) throw invalid(text, "holds more than one version; put commas between the terms");
  const version = parseVersion(rest);
  if (!version) throw invalid(text, "does not end in a version number");
  if (dialect === "core") return { operator, version };
  if (rest.startsWith("v")) throw invalid(text, 'has a "v" before the version');
  if (version.numbers.length > 3) throw invalid(text, "has more than three numbers");
  const [major = 0, minor] = version.numbers;
  return { operator, version: minor === undefined ? { ...version, numbers: [major, 0] } : version };
}

/** Reads terms separated by commas. For providers, empty text admits every release. Throws `DiagnosticError`. */
export function parseConstraints(text: string, dialect: Constraints["dialect"]): Constraints {
  if (dialect === "provider" && text.trim() === "") return { dialect, terms: [] };
  return { dialect, terms: text.split(",").map((term) => parseTerm(term.trim(), dialect)) };
}

function holds(version: Version, { operator, version: bound }: Term): boolean {
  const order = compareVersions(version, bound);
  switch (operator) {
    case "=":
      return order === 0;
    case "!=":
      return order !== 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case "~>":
      return order >= 0 && bound.numbers.slice(0, -1).every((number, at) => number === (version.numbers[at] ?? 0));
  }
}

/** In the core dialect, a range admits a pre-release only if its bound is a pre-release of the same version. */
function prereleasesAgree(version: Version, { operator, version: bound }: Term): boolean {
  if (operator === "=" || operator === "!=") return true;
  if (version.prerelease) return bound.prerelease !== "" && compareNumbers(version, bound) === 0;
  return operator !== "~>" || bound.prerelease === "";
}

/** Whether a version meets every term. A provider's pre-release does so only if a term asks for it with `=`. */
export function satisfies(version: Version, { dialect, terms }: Constraints): boolean {
  if (!terms.every((term) => holds(version, term))) return false;
  if (dialect === "core") return terms.every((term) => prereleasesAgree(version, term));
  return version.prerelease === "" || terms.some((term) => term.operator === "=");
}

function formatTerm({ operator, version }: Term): string {
  if (operator === "=") return formatVersion(version);
  return `${operator} ${formatVersion(version, operator === "~>" ? 1 : 3)}`;
}

const compareTerms = (a: Term, b: Term): number =>
  compareVersions(a.version, b.version) ||
  OPERATORS.indexOf(a.operator) - OPERATORS.indexOf(b.operator) ||
  b.version.numbers.length - a.version.numbers.length;

/** The normal form that a lock file holds: sorted, with no term twice. */
export const formatConstraints = ({ terms }: Constraints): string =>
  [...new Set(terms.toSorted(compareTerms).map(formatTerm))].join(", ");
