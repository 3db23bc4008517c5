import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { decodeSource, format } from "@terrace/parser";
import { wholeOf } from "../call/secrets.ts";
import type { Session } from "../call/session.ts";
import type { Outcome } from "../results.ts";

const FORMATTED = /\.(tf|tofu|tfvars|(tf|tofu)(test|mock)\.hcl|tfquery\.hcl)$/;
const LEFT_BY_EDITORS = /^\.|~$|^#.*#$/;

/** A file that could be formatted. */
export interface FormattedFile {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface FormatRequest {
  /** Files and directories, or the name and the content of a text that is in no file. */
  readonly targets: readonly string[] | { readonly name: string; read(): Uint8Array };
  readonly recursive: boolean;
  readonly write: boolean;
  /** Told of each before it is written. */
  onFile(file: FormattedFile): void;
}

/** A file that fails does not stop the others, and its errors are among the diagnostics. */
export async function formatFiles(
  session: Session,
  { targets, recursive, write, onFile }: FormatRequest,
): Promise<Outcome> {
  // Nothing says which variables are sensitive, so no line of a file of values is shown.
  session.secrets.addValues((file) => (file.name.endsWith(".tfvars") ? [wholeOf(file)] : []));
  const problems: Diagnostic[] = [];
  const text = "name" in targets ? targets : undefined;
  for (const path of "name" in targets ? [targets.name] : filesIn(session, targets, recursive, problems)) {
    try {
      const file = formatted(path, text ? text.read() : readFileSync(session.onDisk(path)), problems);
      if (!file) continue;
      onFile(file);
      if (write && !text && file.after !== file.before) writeFileSync(session.onDisk(path), file.after);
    } catch (thrown) {
      if (!(thrown instanceof Error && "syscall" in thrown)) throw thrown;
      problems.push(error("Failed to format file", `${path} cannot be read or written: ${session.messageOf(thrown)}.`));
    }
  }
  return { diagnostics: problems };
}

function formatted(path: string, bytes: Uint8Array, problems: Diagnostic[]): FormattedFile | undefined {
  const { file } = decodeSource(bytes, path);
  const { text, diagnostics } = format(file.text, path);
  problems.push(...diagnostics);
  return diagnostics.length > 0 ? undefined : { path, before: file.text, after: text };
}

function* filesIn(
  session: Session,
  targets: readonly string[],
  recursive: boolean,
  problems: Diagnostic[],
): Iterable<string> {
  const { workingDirectory } = session.surroundings;
  for (const target of targets) {
    const path = relative(workingDirectory, resolve(workingDirectory, target)) || ".";
    try {
      if (statSync(session.onDisk(path)).isDirectory()) yield* filesUnder(session, path, recursive);
      else if (FORMATTED.test(path)) yield path;
      else problems.push(error("Unsupported file", `${path} is not a .tf, .tofu, .tfvars or .tftest.hcl file.`));
    } catch (thrown) {
      problems.push(error("No file or directory to format", `${path} cannot be read: ${session.messageOf(thrown)}.`));
    }
  }
}

function* filesUnder(session: Session, directory: string, recursive: boolean): Iterable<string> {
  const entries = readdirSync(session.onDisk(directory), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (LEFT_BY_EDITORS.test(entry.name)) continue;
    const path = join(directory, entry.name);
    if (entry.isDirectory() && recursive) yield* filesUnder(session, path, recursive);
    else if (!entry.isDirectory() && FORMATTED.test(entry.name)) yield path;
  }
}
