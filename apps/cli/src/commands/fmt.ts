import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type Diagnostic, error, messageOf } from "@terrace/diagnostics";
import { decodeSource, format } from "@terrace/parser";
import { printable } from "@terrace/render/style";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { isTerminal, write } from "../terminal/output.ts";

const FORMATTED = /\.(tf|tofu|tfvars|(tf|tofu)(test|mock)\.hcl|tfquery\.hcl)$/;
const LEFT_BY_EDITORS = /^\.|~$|^#.*#$/;
const STDIN = "<stdin>";

const flags = {
  list: flag.switch("Do not name the files whose format differs.", true),
  write: flag.switch("Do not change any file.", true),
  diff: flag.switch("Show the changes as a unified diff."),
  check: flag.switch("Change nothing, and exit with 3 if a file's format differs."),
  recursive: flag.switch("Also go into subdirectories."),
};

export const fmt = defineCommand({
  description: 'A target is a file, a directory, or "-" for standard input. JSON files are left alone.',
  flags,
  operands: ["[TARGET...]"],

  async run({ view }, options, targets) {
    const fromStdin = targets.includes("-");
    if (fromStdin && targets.length > 1) throw usageError('"-" cannot be given together with other targets.');
    const problems: Diagnostic[] = [];
    const paths = fromStdin ? [STDIN] : filesIn(targets.length > 0 ? targets : ["."], options.recursive, problems);
    let differs = false;
    for (const path of paths) {
      try {
        if (await formatFile(path, options, problems)) differs = true;
      } catch (thrown) {
        if (!(thrown instanceof Error && "syscall" in thrown)) throw thrown;
        problems.push(error("Failed to format file", `${path} cannot be read or written: ${messageOf(thrown)}.`));
      }
    }
    // Nothing says which variables are sensitive, so no line of a file of values is shown.
    view.conceals = ({ file }) => file.name.endsWith(".tfvars");
    await view.report(problems);
    return problems.length > 0 ? 2 : options.check && differs ? 3 : 0;
  },
});

/** Gives whether the file's format differed. */
async function formatFile(path: string, options: FlagValues<typeof flags>, problems: Diagnostic[]): Promise<boolean> {
  const { file, diagnostics: encoding } = decodeSource(readFileSync(path === STDIN ? 0 : path), path);
  const { text, diagnostics } = encoding.length > 0 ? { text: "", diagnostics: encoding } : format(file.text, path);
  // Even stray bytes in a comment stop it, as they would not survive being written back.
  for (const diagnostic of diagnostics) problems.push({ ...diagnostic, severity: "error" });
  if (diagnostics.length > 0) return false;
  const differs = text !== file.text;
  const lists = options.list && path !== STDIN;
  const writes = options.write && !options.check && path !== STDIN;
  if (differs && lists) write("stdout", `${printable(path)}\n`);
  if (differs && writes) writeFileSync(path, text);
  if (differs && options.diff) show((await import("../views/unified-diff.ts")).unifiedDiff(path, file.text, text));
  const isQuiet = options.check || options.diff || lists || writes;
  if (!isQuiet && text !== "") show(text.endsWith("\n") ? text : `${text}\n`);
  return differs;
}

/** A pipe gets the exact bytes, and a terminal no control characters. */
const show = (text: string): void => write("stdout", isTerminal("stdout") ? printable(text) : text);

function* filesIn(targets: readonly string[], recursive: boolean, problems: Diagnostic[]): Iterable<string> {
  for (const target of targets) {
    const path = relative(".", target) || ".";
    try {
      if (statSync(path).isDirectory()) yield* filesUnder(path, recursive);
      else if (FORMATTED.test(path)) yield path;
      else problems.push(error("Unsupported file", `${path} is not a .tf, .tofu, .tfvars or .tftest.hcl file.`));
    } catch (thrown) {
      problems.push(error("No file or directory to format", `${path} cannot be read: ${messageOf(thrown)}.`));
    }
  }
}

function* filesUnder(directory: string, recursive: boolean): Iterable<string> {
  const entries = readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries) {
    if (LEFT_BY_EDITORS.test(entry.name)) continue;
    const path = join(directory, entry.name);
    if (entry.isDirectory() && recursive) yield* filesUnder(path, recursive);
    else if (!entry.isDirectory() && FORMATTED.test(entry.name)) yield path;
  }
}
