import { causeSummaryToJson, explanationToJson } from "@terrace/plan";
import { renderCauseSummary, renderExplanation } from "@terrace/render";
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
    "ADDRESS is a resource instance, an attribute of one, a module, a local, a variable or an output. Without one, each\n" +
    "replacement and deletion is listed under its first cause. No value is shown.",
  flags: explainFlags,
  operands: ["[ADDRESS]", "[PLAN]"],

  async run(context, flags, [first, second = flags.plan]) {
    const { view } = context;
    const isPlan = first && second === undefined && (await projectOf(context).isPlanFile(first)).isPlan;
    const [address, path] = isPlan ? [undefined, first] : [first, second];
    const saved = path === undefined ? undefined : await savedPlan(context, path);
    const project = projectOf(context, saved ? {} : flags);
    const style = [view.paint, widthOf("stdout")] as const;
    if (address === undefined) {
      const { summary } = await (saved ? project.explainSavedPlan(saved) : project.explainPlan(planningOf(flags)));
      view.say(flags.json ? causeSummaryToJson(summary) : renderCauseSummary(summary, ...style));
    } else {
      const { explanation } = await (saved
        ? project.explainSaved(saved, address)
        : project.explain(address, planningOf(flags)));
      view.say(flags.json ? explanationToJson(explanation) : renderExplanation(explanation, ...style));
    }
    return 0;
  },
});

async function savedPlan(context: Context, path: string) {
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
  return (await projectOf(context).readPlanFile(path)).saved;
}
