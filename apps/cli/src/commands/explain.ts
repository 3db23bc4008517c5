import { type Environment, explain as explainPlan, plan as makePlan } from "@terrace/engine";
import { decodePlan, explanationToJson, type Plan } from "@terrace/plan";
import { renderExplanation } from "@terrace/render";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { stopOnErrors } from "../failure.ts";
import { environmentFor } from "../operations/environment.ts";
import { withLockedProject } from "../operations/locked-project.ts";
import { planningFlags, requestOf } from "../operations/plan.ts";
import { readNamedFile, treeOfPlan } from "../operations/saved-plan.ts";
import { withProviders } from "../project/providers.ts";
import { widthOf } from "../terminal/paint.ts";

const explainFlags = {
  plan: flag.text("FILE", "Explain this saved plan, instead of making one."),
  ...planningFlags,
  json: flag.switch("Print the explanation as one JSON document."),
};
type ExplainFlags = FlagValues<typeof explainFlags>;

export const explain = defineCommand({
  description:
    "ADDRESS is a resource instance, an attribute of one, a local, a variable or an output. No value is shown.",
  flags: explainFlags,
  operands: ["ADDRESS", "[PLAN]"],
  run(context, flags, [address = "", path = flags.plan]) {
    return path === undefined ? explainFresh(context, flags, address) : explainSaved(context, flags, address, path);
  },
});

async function answer(
  { view }: Context,
  flags: ExplainFlags,
  environment: Environment,
  plan: Plan,
  address: string,
): Promise<number> {
  const { explanation, diagnostics } = await explainPlan(environment, plan, address);
  stopOnErrors(diagnostics);
  if (explanation)
    view.say(
      flags.json ? explanationToJson(explanation) : renderExplanation(explanation, view.paint, widthOf("stdout")),
    );
  return 0;
}

async function explainFresh(context: Context, flags: ExplainFlags, address: string): Promise<number> {
  const request = requestOf(flags);
  const purpose = { operation: "OperationTypePlan", mode: request.mode };
  return withLockedProject(context, flags, purpose, async ({ state, inputs, environment }) => {
    let { plan, diagnostics } = await makePlan(environment, { ...request, state, inputs });
    // An unknown count is just what one asks about, so it must not end the plan.
    if (plan?.errored && !request.allowDeferral) {
      await environment.providers.close();
      ({ plan, diagnostics } = await makePlan(environment, { ...request, state, inputs, allowDeferral: true }));
    }
    stopOnErrors(diagnostics);
    return plan ? answer(context, flags, environment, plan, address) : 1;
  });
}

async function explainSaved(context: Context, flags: ExplainFlags, address: string, path: string): Promise<number> {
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
  const saved = decodePlan(readNamedFile(path), path);
  const tree = await treeOfPlan(context, saved);
  return withProviders(context, { tree, state: saved.plan.priorState }, ({ pool }) =>
    answer(context, flags, environmentFor(context, { tree, workspace: saved.workspace }, pool), saved.plan, address),
  );
}
