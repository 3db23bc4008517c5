import { printable, quote } from "@terrace/render/style";
import { summaryFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { planningFlags, planningOf } from "../arguments/planning-flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { widthOf } from "../terminal/paint.ts";
import { drawRun } from "../views/run.ts";

export const plan = defineCommand({
  description: "Nothing is changed. Save the plan with -out to apply exactly it later.",
  streamsJson: true,
  flags: {
    out: flag.text("FILE", "Save the plan. The file holds secrets in the clear."),
    "detailed-exitcode": flag.switch("Exit with 2 if there are changes, 0 if there are none, and 1 on an error."),
    "generate-config-out": flag.text("FILE", "Write a new file of resource blocks for the imports that have none."),
    ...summaryFlags,
    ...planningFlags,
  },

  async run(context, flags) {
    const { view } = context;
    const files = { out: flags.out || undefined, generateConfigOut: flags["generate-config-out"] || undefined };
    const { plan } = await projectOf(context, flags, drawRun(view)).plan({ ...planningOf(flags), ...files });
    if (plan.applyable && !view.json && (flags.out || !flags.summary)) {
      // tfcmt cuts the changes and the warnings off at this rule.
      view.say(`\n${view.paint.dim("─".repeat(Math.min(77, (widthOf("stdout") ?? 78) - 1)))}\n`);
      view.say(
        flags.out
          ? `Saved the plan to: ${printable(flags.out)}\nTo carry it out, run: terrace apply ${quote(flags.out)}`
          : "This plan was not saved. To apply exactly these changes, plan with -out.",
      );
    }
    return flags["detailed-exitcode"] && plan.applyable ? 2 : 0;
  },
});
