import type { StateStore } from "@terrace/backends";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { type Environment, nextRound, type PlanRequest } from "@terrace/engine";
import type { Plan } from "@terrace/plan";
import type { Context } from "../command.ts";
import { failure } from "../failure.ts";
import { showApplied, showPlan } from "../views/results.ts";
import { applyPlan } from "./apply.ts";
import { makePlan } from "./plan.ts";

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

/** Plans, asks and applies, again and again while anything is deferred. Gives the exit code. */
export async function applyInRounds(
  context: Context,
  environment: Environment,
  store: StateStore,
  first: PlanRequest,
  approve: (plan: Plan) => boolean | Promise<boolean>,
): Promise<number> {
  const { view } = context;
  const total = { add: 0, change: 0, remove: 0, import: 0 };
  const standstills = new Set<string>();
  let request = first;
  for (let round = 1; ; round++) {
    if (round > 1) view.say(`\n${view.paint.bold(`Round ${round}: planning what was deferred.`)}`, { type: "log" });
    const { plan, schemas, diagnostics, failed } = await makePlan(context, environment, request);
    if (plan) showPlan(view, plan, schemas);
    await view.report(diagnostics);
    if (failed || !plan) return 1;
    if (plan.deferred.length > 0 && (!plan.applyable || standstills.has(standstillOf(plan)))) throw noProgress(plan);
    standstills.add(standstillOf(plan));
    if (plan.applyable && !(await approve(plan))) {
      view.say(`${plan.mode === "destroy" ? "Destroy" : "Apply"} cancelled.`);
      return 1;
    }
    const applied = await applyPlan(context, environment, store, plan, request.inputs);
    if (!applied) return 1;
    for (const count of ["add", "change", "remove", "import"] as const) total[count] += applied.counts[count];
    if (plan.deferred.length === 0) {
      showApplied(view, plan.mode, total, applied.state);
      return 0;
    }
    await environment.providers.close();
    request = nextRound(request, plan, applied.state);
  }
}
