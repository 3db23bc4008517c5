import { checkNotStale, checkSameProviders, encodePlan, type Plan, type SavedPlan } from "@terrace/plan";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { useRoot } from "../configuration/root.ts";
import type { ApplyOptions, DestroyOptions, FilterOptions } from "../options.ts";
import { withProviders } from "../providers/pool.ts";
import type { ApplyResult, Outcome } from "../results.ts";
import { openBackend } from "../state/backend.ts";
import { plainOutputs } from "../state/reading.ts";
import { currentWorkspace } from "../state/selection.ts";
import { readState, statePaths, withLock } from "../state/store.ts";
import { type Applied, carryOut } from "./carry-out.ts";
import { environmentFor } from "./environment.ts";
import { hashOfState, planSealer, withLockedProject } from "./locked.ts";
import { projectPlanOf } from "./project-plan.ts";
import { ignoredPlanning, requestOf } from "./request.ts";
import { applyInRounds, requireApproval, stillDeferred } from "./rounds.ts";
import { givenPlan, inputsForSavedPlan, rootOfPlan, treeOfPlan } from "./saved-plan.ts";

const OPERATION = "OperationTypeApply";

type Result = Promise<Omit<ApplyResult, keyof Outcome>>;

export async function apply(session: Session, options: ApplyOptions): Result {
  const saved = await givenPlan(session, options);
  return saved ? applySaved(session, saved, options) : planAndApply(session, options, false);
}

export const destroy = (session: Session, options: DestroyOptions): Result =>
  apply(session, { ...options, mode: "destroy" });

export const refresh = (session: Session, options: FilterOptions): Result => planAndApply(session, options, true);

function planAndApply(session: Session, options: ApplyOptions, stateOnly: boolean): Result {
  const request = { ...requestOf(options), stateOnly };
  return withLockedProject(session, options, OPERATION, async (locked) => {
    const first = { ...request, state: locked.state, inputs: locked.inputs };
    return finish(session, request.mode, await applyInRounds(session, locked, first, options.approve));
  });
}

/** The plan brings its own configuration and backend, so the folder's files may have changed since. */
export async function applySaved(session: Session, saved: SavedPlan, options: ApplyOptions): Result {
  const { plan, workspace } = saved;
  if (plan.errored)
    throw failure("Cannot apply incomplete plan", "Planning failed. Fix its errors and make a new plan.");
  if (workspace !== currentWorkspace(session)) {
    throw failure("Saved plan is for another workspace", `Run "terrace workspace select ${workspace}" first.`);
  }
  session.report(ignoredPlanning(plan, options));
  const tree = await treeOfPlan(session, saved);
  const inputs = await inputsForSavedPlan(session, plan, tree);
  const sealPlan = await planSealer(session, {});
  useRoot(session, rootOfPlan(saved, tree, inputs));
  const store = (await openBackend(session, saved.backend, statePaths(session))).store(workspace);

  return withLock(session, store, options, OPERATION, async () => {
    const { state } = await readState(session, store);
    checkNotStale(plan, state);
    if (saved.unstoredState && saved.unstoredState !== hashOfState(state))
      throw failure("Saved plan is stale", "The state has changed since the plan was made. Make a new plan.");
    return withProviders(session, { tree, state: plan.priorState }, async ({ pool, locked }) => {
      checkSameProviders(saved, locked);
      await requireApproval(
        session,
        options.approve,
        projectPlanOf(plan, workspace, () => sealPlan(encodePlan(saved))),
      );
      session.frontend.onSavedPlan?.(plan);
      const environment = environmentFor(session, { tree, workspace }, pool);
      const result = finish(session, plan.mode, await carryOut(session, { environment, store }, plan, inputs));
      if (plan.deferred.length > 0) session.report([stillDeferred(plan)]);
      return result;
    });
  });
}

function finish(session: Session, mode: Plan["mode"], { counts, state }: Applied): Awaited<Result> {
  session.frontend.onApplied?.(mode, counts, state);
  session.emit({ type: "change_summary", operation: mode === "destroy" ? "destroy" : "apply", counts: { ...counts } });
  return { counts, outputs: plainOutputs(state) };
}
