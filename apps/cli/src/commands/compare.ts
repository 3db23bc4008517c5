import { renderComparison } from "@terrace/render/internal";
import { inputFlags, parallelismFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { choiceFlags, choicesOf } from "../arguments/planning-flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";

export const compare = defineCommand({
  description: "It applies nothing, takes no lock and shows no secret. It exits with 2 if the plans differ.",
  flags: {
    with: flag.text("PROGRAM", "The other program. The default is terraform, or failing that tofu."),
    json: flag.switch("Print the result as one JSON document."),
    ...variableFlags,
    ...choiceFlags,
    ...parallelismFlags,
    ...inputFlags,
  },

  async run(context, flags) {
    const { view } = context;
    const { comparison } = await projectOf(context, flags).compare({ program: flags.with, ...choicesOf(flags) });
    if (flags.json) view.say(JSON.stringify({ format_version: "1.0", ...comparison }, undefined, 2));
    else for (const part of renderComparison(comparison, view.paint)) view.say(part);
    return comparison.same ? 0 : 2;
  },
});
