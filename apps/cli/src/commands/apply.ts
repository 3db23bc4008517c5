import { isDiagnosticError } from "@terrace/diagnostics";
import type { ProjectPlan } from "@terrace/project";
import { failure } from "@terrace/project/internal";
import { lockingOf, summaryFlags } from "../arguments/common-flags.ts";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import { filtersOf, planningFlags, planningOf } from "../arguments/planning-flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { ask } from "../terminal/input.ts";
import { drawRun } from "../views/run.ts";

const applyFlags = {
  "auto-approve": flag.switch("Do not ask before making the changes."),
  ...summaryFlags,
  ...planningFlags,
};
type ApplyFlags = FlagValues<typeof applyFlags>;

export const apply = defineCommand({
  description: "Makes a plan and asks before carrying it out. A saved plan is carried out without asking.",
  streamsJson: true,
  flags: applyFlags,
  operands: ["[PLAN]"],
  run: (context, flags, [path]) =>
    path === undefined ? planAndApply(context, flags) : applySaved(context, flags, path),
});

export const destroy = defineCommand({
  description: 'The same as "apply -destroy".',
  streamsJson: true,
  flags: applyFlags,
  run: (context, flags) => planAndApply(context, { ...flags, destroy: true }),
});

const {
  destroy: _destroy,
  "refresh-only": _refreshOnly,
  refresh: _refresh,
  replace: _replace,
  invoke: _invoke,
  "allow-deferral": _allowDeferral,
  ...refreshFlags
} = planningFlags;

export const refresh = defineCommand({
  description: 'Brings the state up to date with the objects, without asking. "apply -refresh-only" asks first.',
  streamsJson: true,
  flags: refreshFlags,
  async run(context, flags) {
    await projectOf(context, flags, drawRun(context.view)).refresh({ ...filtersOf(flags), ...lockingOf(flags) });
    return 0;
  },
});

async function planAndApply(context: Context, flags: ApplyFlags): Promise<number> {
  const options = planningOf(flags);
  if (flags.json && !flags["auto-approve"]) {
    throw usageError("With -json nothing can be asked, so give -auto-approve or a saved plan.");
  }
  const project = projectOf(context, flags, drawRun(context.view));
  const approve = flags["auto-approve"] ? undefined : (plan: ProjectPlan) => approved(context, plan);
  try {
    await project.apply({ ...options, approve });
    return 0;
  } catch (thrown) {
    // Saying no is no error, so it is not drawn as one.
    const [first, ...others] = isDiagnosticError(thrown) ? thrown.diagnostics : [];
    if (!first || !/^(Apply|Destroy) cancelled$/.test(first.summary) || first.range) throw thrown;
    context.view.say(`${first.summary}.`);
    context.view.report(others);
    return 1;
  }
}

async function approved({ view, interrupts }: Context, { mode, workspace }: ProjectPlan): Promise<boolean> {
  const where = workspace === "default" ? "" : ` in workspace "${workspace}"`;
  const question = {
    normal: `Do you want to perform these actions${where}?`,
    destroy: `Do you really want to destroy all resources${where}?`,
    "refresh-only": `Do you want to record these changes in the state${where}?`,
  }[mode];
  const text = `\n${view.paint.bold(question)}\n  Only "yes" goes ahead.`;
  // As in Terraform, -input=false does not silence this question: scripts pipe a "yes" into it.
  const answer = await ask(text, interrupts.signal);
  if (answer !== undefined || interrupts.signal.aborted) return answer?.trim() === "yes";
  throw failure(
    "No approval was given",
    "The input ended before an answer. Pass -auto-approve, or apply a saved plan.",
  );
}

async function applySaved(context: Context, flags: ApplyFlags, path: string): Promise<number> {
  const project = projectOf(context, flags, drawRun(context.view));
  const { saved } = await project.readPlanFile(path);
  await project.applySaved(saved, planningOf(flags));
  return 0;
}
