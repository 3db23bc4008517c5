import { printable } from "@terrace/render/style";
import { editingFlags, lockingOf } from "../../arguments/common-flags.ts";
import { flag, usageError } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

export const mv = defineCommand({
  description: 'No real object changes. A "moved" block does the same, and is shown in a plan first.',
  flags: {
    "dry-run": flag.switch("Only say what would be moved."),
    "state-out": flag.text("FILE", "Move into this other state file, which is made if need be."),
    "backup-out": flag.text("FILE", "Keep the previous content of -state-out here."),
    ...editingFlags,
  },
  operands: ["SOURCE", "DESTINATION"],

  async run(context, flags, [source = "", destination = ""]) {
    if (flags["backup-out"] && !flags["state-out"]) throw usageError("The flag -backup-out needs -state-out.");
    const [{ view }, dryRun] = [context, flags["dry-run"]];
    const { from, to } = await projectOf(context, flags).state.move(source, destination, {
      dryRun,
      ...lockingOf(flags),
    });
    view.say(printable(`${dryRun ? "Would move" : "Move"} "${from}" to "${to}"`));
    if (!dryRun) view.say("Successfully moved 1 object(s).");
    return 0;
  },
});
