import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { formatVersion, type ProviderAddress, parseProviderAddress, parseVersion } from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, error, hasErrors } from "@terrace/diagnostics";
import { type Block, parse, readBody } from "@terrace/parser";
import { pathIn, readIfPresent, relativeMessage, writeAtomically } from "@terrace/system";
import { quoteString } from "@terrace/values";
import { type DirectoryOption, workingDirectoryOf } from "./directory-option.ts";
import { listArgument, textArgument } from "./literals.ts";

/** The name of the lock file, which lies beside the root module's files. */
export const LOCK_FILE = ".terraform.lock.hcl";

/** The version of a provider that was chosen. A package must match one of the hashes, if there are any. */
export interface Lock {
  readonly version: string;
  /** What the version was chosen by; only for people to read. */
  readonly constraints?: string | undefined;
  readonly hashes: readonly string[];
}

/** The content of a lock file. */
export type Locks = ReadonlyMap<ProviderAddress, Lock>;

const HEADER =
  '# This file is maintained automatically by "terrace init".\n# Changes made by hand may be overwritten.\n';

function isNormalAddress(text: string): boolean {
  try {
    return parseProviderAddress(text) === text;
  } catch {
    return false;
  }
}

function readLock(block: Block, problems: Diagnostic[]): Lock {
  const { attributes, diagnostics } = readBody(block.body, {
    required: ["version"],
    attributes: ["constraints", "hashes"],
  });
  problems.push(...diagnostics);
  const version = textArgument(attributes.get("version"), problems);
  const parsed = parseVersion(version ?? "");
  if (version !== undefined && (!parsed || formatVersion(parsed) !== version)) {
    const detail = 'A locked version must be written in full, as in "1.2.0".';
    problems.push(error("Invalid provider version number", detail, attributes.get("version")?.expression));
  }
  const hashes = listArgument(attributes.get("hashes"), problems);
  if (!hashes.every((hash) => /^[^:]+:/.test(hash))) {
    const detail = 'Each hash must start with its scheme, such as "h1:".';
    problems.push(error("Invalid provider hash string", detail, attributes.get("hashes")?.expression));
  }
  return { version: version ?? "", constraints: textArgument(attributes.get("constraints"), problems), hashes };
}

/** Reads the text of a lock file. Throws `DiagnosticError` with every fault in it. */
export function decodeLocks(text: string, filename: string): Locks {
  const parsed = parse(text, filename);
  const content = readBody(parsed.body, { blocks: { provider: ["source"] } });
  const problems = [...parsed.diagnostics, ...content.diagnostics];
  const locks = new Map<ProviderAddress, Lock>();
  for (const block of content.blocks) {
    const [address = ""] = block.labels;
    if (!isNormalAddress(address)) {
      const detail = "A lock must name its provider in full and in lower case: host/namespace/type.";
      problems.push(error("Invalid provider source address", detail, block.labelRanges[0]));
    }
    if (locks.has(address))
      problems.push(error("Duplicate provider lock", `${address} is locked twice.`, block.header));
    locks.set(address, readLock(block, problems));
  }
  if (hasErrors(problems)) throw new DiagnosticError(problems);
  return locks;
}

function encodeLock(address: ProviderAddress, { version, constraints, hashes }: Lock): string {
  const hashLines = [...new Set(hashes)].sort().map((hash) => `    ${quoteString(hash)},`);
  return [
    `\nprovider ${quoteString(address)} {`,
    `  ${constraints ? "version    " : "version"} = ${quoteString(version)}`,
    ...(constraints ? [`  constraints = ${quoteString(constraints)}`] : []),
    ...(hashes.length > 0 ? ["  hashes = [", ...hashLines, "  ]"] : []),
    "}\n",
  ].join("\n");
}

/** The text of a lock file, laid out as Terraform does. */
export function encodeLocks(locks: Locks, header = HEADER): string {
  // Sorting by parts puts "a/b/c" before "a/b-x/c".
  const sortKey = (address: string): string => address.replaceAll("/", " ");
  const sorted = [...locks].sort(([a], [b]) => (sortKey(a) < sortKey(b) ? -1 : 1));
  return header + sorted.map(([address, lock]) => encodeLock(address, lock)).join("");
}

function readText(workingDirectory: string, path: string): string {
  try {
    return readIfPresent(pathIn(workingDirectory, path))?.toString() ?? "";
  } catch (thrown) {
    throw new DiagnosticError(
      error("Failed to read dependency lock file", `${relativeMessage(thrown, workingDirectory)}.`),
    );
  }
}

/** Reads a lock file. One that is absent has no locks; one that is unreadable or invalid throws `DiagnosticError`. */
export const readLockFile = (path: string, options: DirectoryOption = {}): Locks =>
  decodeLocks(readText(workingDirectoryOf(options, "readLockFile"), path), path);

/**
 * Replaces a lock file in one step, or throws `DiagnosticError`. The comment at its top stays, so that switching tools
 * makes no difference in it.
 */
export function writeLockFile(path: string, locks: Locks, options: DirectoryOption = {}): void {
  const workingDirectory = workingDirectoryOf(options, "writeLockFile");
  const header = /^(?:#.*\n)+/.exec(readText(workingDirectory, path).replaceAll("\r\n", "\n"))?.[0];
  try {
    const file = pathIn(workingDirectory, path);
    mkdirSync(dirname(file), { recursive: true });
    writeAtomically(file, encodeLocks(locks, header));
  } catch (thrown) {
    throw new DiagnosticError(
      error("Failed to update dependency lock file", `${relativeMessage(thrown, workingDirectory)}.`),
    );
  }
}

/** Whether two lock files allow the same packages. Constraints do not count. */
export const sameLocks = (a: Locks, b: Locks): boolean =>
  a.size === b.size &&
  [...a].every(([address, { version, hashes }]) => {
    const other = b.get(address);
    const hashesOf = (list: readonly string[]): string => [...new Set(list)].sort().join();
    return other?.version === version && hashesOf(other.hashes) === hashesOf(hashes);
  });

/** The hashes that a package must match one of. There are none if another version is locked. */
export function lockedHashes(locks: Locks, address: ProviderAddress, version: string): readonly string[] {
  const lock = locks.get(address);
  return lock?.version === version ? lock.hashes : [];
}
