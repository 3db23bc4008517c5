import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { confirm } from "../terminal/confirm.ts";

export const forceUnlock = defineCommand({
  description: "The ID is in the error of a command that met the lock. Make sure that its holder has ended.",
  flags: { force: flag.switch("Do not ask first."), ...variableFlags },
  operands: ["LOCK_ID"],

  async run(context, flags, [id = ""]) {
    const question = "Release the lock? If its holder is still running, two runs may then change the same objects.";
    const approve = flags.force ? undefined : () => confirm(context, question, "-force");
    await projectOf(context).state.forceUnlock(id, { approve });
    context.view.say(context.view.paint.green("The state has been successfully unlocked!"));
    return 0;
  },
});
