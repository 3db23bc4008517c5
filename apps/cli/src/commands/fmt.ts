import { readFileSync } from "node:fs";
import type { FormattedFile } from "@terrace/project/internal";
import { printable } from "@terrace/render/style";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { isTerminal, write } from "../terminal/output.ts";

const STDIN = { name: "<stdin>", read: () => readFileSync(0) };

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

  async run(context, options, targets) {
    const fromStdin = targets.includes("-");
    if (fromStdin && targets.length > 1) throw usageError('"-" cannot be given together with other targets.');
    const lists = options.list && !fromStdin;
    const writes = options.write && !options.check && !fromStdin;
    const isQuiet = options.check || options.diff || lists || writes;
    const diff = options.diff && (await import("../views/unified-diff.ts")).unifiedDiff;
    let anyDiffers = false;
    function onFile({ path, before, after }: FormattedFile): void {
      const differs = after !== before;
      anyDiffers ||= differs;
      if (differs && lists) write("stdout", `${printable(path)}\n`);
      if (differs && diff) show(diff(path, before, after));
      if (!isQuiet && after !== "") show(after.endsWith("\n") ? after : `${after}\n`);
    }
    const { diagnostics } = await projectOf(context).format({
      targets: fromStdin ? STDIN : targets.length > 0 ? targets : ["."],
      recursive: options.recursive,
      write: writes,
      onFile,
    });
    context.view.report(diagnostics);
    return diagnostics.length > 0 ? 2 : options.check && anyDiffers ? 3 : 0;
  },
});

/** A pipe gets the exact bytes, and a terminal no control characters. */
const show = (text: string): void => write("stdout", isTerminal("stdout") ? printable(text) : text);
