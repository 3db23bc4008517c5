import { explanationToJson } from "@terrace/plan";
import { renderExplanation } from "@terrace/render";
import { flag, usageError } from "../arguments/flags.ts";
import { planningFlags, planningOf } from "../arguments/planning-flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { widthOf } from "../terminal/paint.ts";

const explainFlags = {
  plan: flag.text("FILE", "Explain this saved plan, instead of making one."),
  ...planningFlags,
  json: flag.switch("Print the explanation as one JSON document."),
};

export const explain = defineCommand({
  description:
    "ADDRESS is a resource instance, an attribute of one, a local, a variable or an output. No value is shown.",
  flags: explainFlags,
  operands: ["ADDRESS", "[PLAN]"],

  async run(context, flags, [address = "", path = flags.plan]) {
    const { view } = context;
    const { explanation } = await (path === undefined
      ? projectOf(context, flags).explain(address, planningOf(flags))
      : explainSaved(context, address, path));
    view.say(
      flags.json ? explanationToJson(explanation) : renderExplanation(explanation, view.paint, widthOf("stdout")),
    );
    return 0;
  },
});

async function explainSaved(context: Context, address: string, path: string) {
  const planOnly = [
    "var",
    "var-file",
    "target",
    "exclude",
    "replace",
    "destroy",
    "refresh",
    "refresh-only",
    "allow-deferral",
  ];
  const misplaced = context.given.find(({ name }) => planOnly.includes(name));
  if (misplaced) throw usageError(`A saved plan is explained as it is. Give -${misplaced.name} when making the plan.`);
  const project = projectOf(context);
  return project.explainSaved((await project.readPlanFile(path)).saved, address);
}
