import { type Diagnostic, DiagnosticError, warning } from "@terrace/diagnostics";
import { nextRound, type PlanRequest } from "@terrace/engine";
import type { Plan } from "@terrace/plan";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { ApplyOptions } from "../options.ts";
import type { ProjectPlan } from "../results.ts";
import { type Applied, carryOut } from "./carry-out.ts";
import type { Locked } from "./locked.ts";
import { makePlan } from "./plan.ts";
import { projectPlanOf } from "./project-plan.ts";
import { bytesOfPlan } from "./saved-plan.ts";

const MOST_LISTED = 20;

function listDeferred({ deferred }: Plan): string {
  const lines = deferred.slice(0, MOST_LISTED).map(({ address, waitsFor }) => `  ${address} waits for ${waitsFor}`);
  return [...lines, ...(deferred.length > MOST_LISTED ? [`  … and ${deferred.length - MOST_LISTED} more`] : [])].join(
    "\n",
  );
}

export const stillDeferred = (plan: Plan): Diagnostic =>
  warning(
    "Some changes are still deferred",
    `A saved plan is one round. Plan again for the rest:\n\n${listDeferred(plan)}`,
  );

const noProgress = (plan: Plan): Error =>
  failure(
    "Deferred changes make no progress",
    `All else is applied, and these still wait for a value that no apply makes known, such as a time or a random id from a function:\n\n${listDeferred(plan)}`,
  );

/** What a plan puts off, as text that is the same for two rounds that are stuck at the same place. */
const standstillOf = ({ deferred }: Plan): string => deferred.map(({ address }) => address).join("\n");

/** Throws unless the plan changes nothing, or needs no approval, or gets it. */
export async function requireApproval(
  session: Session,
  approve: ApplyOptions["approve"],
  plan: ProjectPlan,
): Promise<void> {
  if (!approve || !plan.applyable) return;
  if ((await session.consult("approve", () => approve(plan))) === true) return;
  throw failure(
    `${plan.mode === "destroy" ? "Destroy" : "Apply"} cancelled`,
    "The plan was not approved, and none of it was carried out.",
  );
}

/** Plans, asks and applies, again and again while anything is deferred. */
export async function applyInRounds(
  session: Session,
  locked: Locked,
  first: PlanRequest,
  approve: ApplyOptions["approve"],
): Promise<Applied> {
  const total: Applied["counts"] = { add: 0, change: 0, remove: 0, import: 0, forget: 0 };
  const standstills = new Set<string>();
  let request = first;
  for (let round = 1; ; round++) {
    const { plan, diagnostics } = await makePlan(session, locked.environment, request, round);
    if (!plan) throw new DiagnosticError(diagnostics);
    session.report(diagnostics);
    if (plan.deferred.length > 0 && (!plan.applyable || standstills.has(standstillOf(plan)))) throw noProgress(plan);
    standstills.add(standstillOf(plan));
    await requireApproval(
      session,
      approve,
      projectPlanOf(plan, locked.environment.workspace, () =>
        bytesOfPlan(plan, round > 1 ? { ...locked, unstoredState: undefined } : locked),
      ),
    );
    const { counts, state } = await carryOut(session, locked, plan, request.inputs, round);
    for (const count of ["add", "change", "remove", "import", "forget"] as const) total[count] += counts[count];
    if (counts.invoke) total.invoke = (total.invoke ?? 0) + counts.invoke;
    if (plan.deferred.length === 0) return { counts: total, state };
    await locked.environment.providers.close();
    request = nextRound(request, plan, state);
  }
}
