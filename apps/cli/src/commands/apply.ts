import { DEFAULT_WORKSPACE } from "@terrace/backends";
import { checkNotStale, checkSameProviders, decodePlan, type Plan } from "@terrace/plan";
import { statePathsOf, summaryFlags } from "../arguments/common-flags.ts";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { failure } from "../failure.ts";
import { applyPlan } from "../operations/apply.ts";
import { environmentFor } from "../operations/environment.ts";
import { withLockedProject } from "../operations/locked-project.ts";
import { planningFlags, requestOf } from "../operations/plan.ts";
import { applyInRounds, stillDeferred } from "../operations/rounds.ts";
import { inputsForSavedPlan, readNamedFile, treeOfPlan } from "../operations/saved-plan.ts";
import { openBackend } from "../project/backend.ts";
import { withProviders } from "../project/providers.ts";
import { readState, withLock } from "../project/state.ts";
import { currentWorkspace } from "../project/workspace.ts";
import { ask } from "../terminal/input.ts";
import { showApplied, showSummary, streamChanges } from "../views/results.ts";

const OPERATION = "OperationTypeApply";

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
  "allow-deferral": _allowDeferral,
  ...refreshFlags
} = planningFlags;

export const refresh = defineCommand({
  description: 'Brings the state up to date with the objects, without asking. "apply -refresh-only" asks first.',
  streamsJson: true,
  flags: refreshFlags,
  run: (context, flags) =>
    planAndApply(
      context,
      {
        ...flags,
        "auto-approve": true,
        summary: false,
        "refresh-only": false,
        refresh: true,
        destroy: false,
        replace: [],
        "allow-deferral": false,
      },
      { stateOnly: true },
    ),
});

async function planAndApply(context: Context, flags: ApplyFlags, { stateOnly = false } = {}): Promise<number> {
  const request = { ...requestOf(flags), stateOnly };
  if (flags.json && !flags["auto-approve"]) {
    throw usageError("With -json nothing can be asked, so give -auto-approve or a saved plan.");
  }
  const purpose = { operation: OPERATION, mode: request.mode };
  return withLockedProject(context, flags, purpose, ({ project, store, state, inputs, environment }) => {
    const approve = (plan: Plan) => flags["auto-approve"] || approved(context, plan.mode, project.workspace);
    return applyInRounds(context, environment, store, { ...request, state, inputs }, approve);
  });
}

async function approved({ view, interrupts }: Context, mode: Plan["mode"], workspace: string): Promise<boolean> {
  const where = workspace === DEFAULT_WORKSPACE ? "" : ` in workspace "${workspace}"`;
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
  const saved = decodePlan(readNamedFile(path), path);
  const { plan, workspace } = saved;
  const { mode } = requestOf(flags);
  const misplaced = context.given.find(({ name }) => ["target", "exclude", "replace"].includes(name))?.name;
  if (misplaced || (mode !== "normal" && mode !== plan.mode)) {
    throw usageError(`A saved plan is applied as it is. Give -${misplaced ?? mode} when making the plan.`);
  }
  if (plan.errored)
    throw failure("Cannot apply incomplete plan", "Planning failed. Fix its errors and make a new plan.");
  if (workspace !== currentWorkspace(context)) {
    throw failure("Saved plan is for another workspace", `Run "terrace workspace select ${workspace}" first.`);
  }
  const tree = await treeOfPlan(context, saved);
  const inputs = await inputsForSavedPlan(context, plan, tree);
  const store = (await openBackend(saved.backend, statePathsOf(flags))).store(workspace);

  return withLock(context, store, flags, OPERATION, async () => {
    checkNotStale(plan, (await readState(context, store)).state);
    return withProviders(context, { tree, state: plan.priorState }, async ({ pool, locked }) => {
      checkSameProviders(saved, locked);
      const environment = { ...environmentFor(context, { tree, workspace }, pool), parallelism: flags.parallelism };
      if (context.view.json) streamChanges(context.view, plan);
      else if (flags.summary) showSummary(context.view, plan);
      const applied = await applyPlan(context, environment, store, plan, inputs);
      if (!applied) return 1;
      showApplied(context.view, plan.mode, applied.counts, applied.state);
      if (plan.deferred.length > 0) await context.view.report([stillDeferred(plan)]);
      return 0;
    });
  });
}
