import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { currentStore } from "../project/state.ts";
import { confirm } from "../terminal/confirm.ts";

export const forceUnlock = defineCommand({
  description: "The ID is in the error of a command that met the lock. Make sure that its holder has ended.",
  flags: { force: flag.switch("Do not ask first."), ...variableFlags },
  operands: ["LOCK_ID"],

  async run(context, flags, [id = ""]) {
    const store = await currentStore(context);
    const question = "Release the lock? If its holder is still running, two runs may then change the same objects.";
    if (!flags.force) await confirm(context, question, "-force");
    await store.forceUnlock(id);
    context.view.say(context.view.paint.green("The state has been successfully unlocked!"));
    return 0;
  },
});
