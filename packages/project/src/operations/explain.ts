import { DiagnosticError } from "@terrace/diagnostics";
import { type Environment, explain as explainPlan } from "@terrace/engine";
import type { Explanation, Plan, SavedPlan } from "@terrace/plan";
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

export async function explain(session: Session, options: ExplainOptions, address: string): Explained {
  const saved = await givenPlan(session, options);
  if (saved) return explainSaved(session, saved, address);
  const request = requestOf(options);
  return withLockedProject(session, options, "OperationTypePlan", async ({ state, inputs, environment }) => {
    let planned = await planAndClose(session, environment, { ...request, state, inputs });
    // An unknown count is just what one asks about, so it must not end the plan.
    if (planned.plan?.errored && !request.allowDeferral && request.mode === "normal")
      planned = await planAndClose(session, environment, { ...request, state, inputs, allowDeferral: true });
    stopOnErrors(planned.diagnostics);
    if (!planned.plan) throw new DiagnosticError(planned.diagnostics);
    const { explanation } = await answer(session, environment, planned.plan, address);
    return { explanation, diagnostics: planned.diagnostics };
  });
}

export async function explainSaved(session: Session, saved: SavedPlan, address: string): Explained {
  const { plan, workspace } = saved;
  const tree = await treeOfPlan(session, saved);
  return withProviders(session, { tree, state: plan.priorState }, ({ pool }) =>
    answer(session, environmentFor(session, { tree, workspace }, pool), plan, address),
  );
}

async function answer(session: Session, environment: Environment, plan: Plan, address: string): Explained {
  const { explanation, diagnostics } = await explainPlan(environment, plan, address);
  session.stopIfInterrupted();
  stopOnErrors(diagnostics);
  if (!explanation) throw new DiagnosticError(diagnostics);
  const move = session.secrets.rangeMover();
  const chains = explanation.chains.map((chain) => ({
    ...chain,
    steps: chain.steps.map((step) => (step.range ? { ...step, range: move(step.range) } : step)),
  }));
  return { explanation: { ...explanation, chains }, diagnostics };
}
