import { printable } from "@terrace/render/style";
import {
  inputFlags,
  lockFlags,
  lockingOf,
  parallelismFlags,
  stateFlags,
  stateWritingFlags,
  variableFlags,
} from "../arguments/common-flags.ts";
import { enter } from "../arguments/directory.ts";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { drawProgress } from "../views/progress.ts";

export const importCommand = defineCommand({
  description: "The resource must be declared. An import block does the same, and shows a plan first.",
  flags: {
    config: flag.text("DIR", "Only the working directory. For another, use -chdir."),
    ...variableFlags,
    ...inputFlags,
    ...parallelismFlags,
    ...lockFlags,
    ...stateFlags,
    ...stateWritingFlags,
  },
  operands: ["ADDRESS", "ID"],

  async run(context, flags, [text = "", id = ""]) {
    const { view } = context;
    const here = context.surroundings.workingDirectory;
    if (flags.config && enter(here, flags.config, "Invalid -config option") !== enter(here, "."))
      throw usageError("The flag -config takes only the working directory. Put -chdir=DIR before the command.");
    const project = projectOf(context, flags, { onEvent: drawProgress(view) });
    const { address } = await project.import(text, id, lockingOf(flags));
    view.say(`\n${view.paint.green("Import successful!")}\n\n${printable(address)} is now in the state.`);
    return 0;
  },
});
