import { planJsonTexts, stateJsonTexts } from "@terrace/plan/internal";
import { renderState } from "@terrace/render";
import { summaryFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { write } from "../terminal/output.ts";
import { showPlan } from "../views/results.ts";

function print(texts: Iterable<string>): void {
  for (const text of texts) write("stdout", text);
  write("stdout", "\n");
}

export const show = defineCommand({
  flags: {
    json: flag.switch("Print JSON, which has sensitive values in the clear."),
    ...summaryFlags,
    ...variableFlags,
  },
  operands: ["[FILE]"],

  async run(context, flags, [path]) {
    const { view } = context;
    const shown = await projectOf(context).show(path);
    const { schemas } = shown;
    if ("plan" in shown) {
      if (flags.json) print(planJsonTexts(shown.plan, shown.tree, schemas));
      else showPlan(view, shown.plan, schemas);
    } else if (flags.summary) throw usageError("The flag -summary needs a saved plan, not a state.");
    else if (flags.json) print(stateJsonTexts(shown.state, schemas));
    else if (!shown.exists) view.say("No state.");
    else for (const part of renderState(shown.state, schemas, view.paint)) view.say(part);
    return 0;
  },
});
