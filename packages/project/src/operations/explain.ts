import { DiagnosticError, type Range } from "@terrace/diagnostics";
import * as engine from "@terrace/engine";
import type { CauseSummary, Explanation, Plan, SavedPlan } from "@terrace/plan";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { ExplainOptions } from "../options.ts";
import { withProviders } from "../providers/pool.ts";
import type { Outcome } from "../results.ts";
import { environmentFor } from "./environment.ts";
import { withLockedProject } from "./locked.ts";
import { planAndClose } from "./plan.ts";
import { requestOf } from "./request.ts";
import { givenPlan, treeOfPlan } from "./saved-plan.ts";

type Explained = Promise<{ explanation: Explanation } & Outcome>;
type Summarised = Promise<{ summary: CauseSummary } & Outcome>;
type Ask<Answer> = (environment: engine.Environment, plan: Plan) => Promise<Answer & Outcome>;

export const explain = (session: Session, options: ExplainOptions, address: string): Explained =>
  askOfPlan(session, options, about(session, address));

export const explainPlan = (session: Session, options: ExplainOptions): Summarised =>
  askOfPlan(session, options, aboutAll(session));

export const explainSaved = (session: Session, saved: SavedPlan, address: string): Explained =>
  askOfSaved(session, saved, about(session, address));

export const explainSavedPlan = (session: Session, saved: SavedPlan): Summarised =>
  askOfSaved(session, saved, aboutAll(session));

async function askOfPlan<Answer>(
  session: Session,
  options: ExplainOptions,
  ask: Ask<Answer>,
): Promise<Answer & Outcome> {
  const saved = await givenPlan(session, options);
  if (saved) return askOfSaved(session, saved, ask);
  const request = requestOf(options);
  return withLockedProject(session, options, "OperationTypePlan", async ({ state, inputs, environment }) => {
    let planned = await planAndClose(session, environment, { ...request, state, inputs });
    // An unknown count is just what one asks about, so it must not end the plan.
    if (planned.plan?.errored && !request.allowDeferral && request.mode === "normal")
      planned = await planAndClose(session, environment, { ...request, state, inputs, allowDeferral: true });
    stopOnErrors(planned.diagnostics);
    if (!planned.plan) throw new DiagnosticError(planned.diagnostics);
    return { ...(await ask(environment, planned.plan)), diagnostics: planned.diagnostics };
  });
}

async function askOfSaved<Answer>(session: Session, saved: SavedPlan, ask: Ask<Answer>): Promise<Answer & Outcome> {
  const { plan, workspace } = saved;
  const tree = await treeOfPlan(session, saved);
  return withProviders(session, { tree, state: plan.priorState }, ({ pool }) =>
    ask(environmentFor(session, { tree, workspace }, pool), plan),
  );
}

function checked<Answer>(session: Session, answer: Answer | undefined, { diagnostics }: Outcome): Answer {
  session.stopIfInterrupted();
  stopOnErrors(diagnostics);
  if (!answer) throw new DiagnosticError(diagnostics);
  return answer;
}

/** Moves a step to the copy of its file that has no secrets. */
function concealer(session: Session): <Step extends { readonly range?: Range | undefined }>(step: Step) => Step {
  const move = session.secrets.rangeMover();
  return (step) => (step.range ? { ...step, range: move(step.range) } : step);
}

const about =
  (session: Session, address: string): Ask<{ explanation: Explanation }> =>
  async (environment, plan) => {
    const result = await engine.explain(environment, plan, address);
    const conceal = concealer(session);
    const chains = checked(session, result.explanation, result).chains.map(({ cause, ...chain }) => ({
      ...chain,
      steps: chain.steps.map(conceal),
      ...(cause && { cause: conceal(cause) }),
    }));
    return { explanation: { address, chains }, diagnostics: result.diagnostics };
  };

const aboutAll =
  (session: Session): Ask<{ summary: CauseSummary }> =>
  async (environment, plan) => {
    const result = await engine.explainPlan(environment, plan);
    const conceal = concealer(session);
    const summary = checked(session, result.summary, result);
    const groups = summary.groups.map((group) => ({
      ...group,
      causes: group.causes.map(conceal),
    }));
    return { summary: { ...summary, groups }, diagnostics: result.diagnostics };
  };
