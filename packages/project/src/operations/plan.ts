import { formatResourceInstance } from "@terrace/addrs";
import { DiagnosticError, hasErrors } from "@terrace/diagnostics";
import { type Environment, type PlanRequest, type PlanResult, plan as runPlan } from "@terrace/engine";
import { countChanges } from "@terrace/plan";
import { writePrivateFile } from "@terrace/system";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { PlanOptions } from "../options.ts";
import type { ProjectPlan } from "../results.ts";
import { refuseExistingFile, writeGenerated } from "./generated-file.ts";
import { withLockedProject } from "./locked.ts";
import { inPhase } from "./phase.ts";
import { projectPlanOf, shownChanges } from "./project-plan.ts";
import { requestOf } from "./request.ts";
import { bytesOfPlan } from "./saved-plan.ts";

export async function plan(session: Session, options: PlanOptions): Promise<{ plan: ProjectPlan }> {
  const { out, generateConfigOut: generated } = options;
  const request = { ...requestOf(options), generateConfig: Boolean(generated) };
  if (generated) refuseExistingFile(session, generated);
  return withLockedProject(session, options, "OperationTypePlan", async (locked) => {
    const { state, inputs, environment } = locked;
    const { plan, diagnostics } = await makePlan(session, environment, { ...request, state, inputs });
    if (!plan) throw new DiagnosticError(diagnostics);
    try {
      if (generated)
        writeGenerated(
          session,
          generated,
          plan.changes.flatMap(({ generatedConfig }) => generatedConfig ?? []),
        );
      if (out) writePlan(session, out, bytesOfPlan(plan, locked));
    } catch (thrown) {
      throw new DiagnosticError([...diagnostics, ...session.diagnosticsOf(thrown)]);
    }
    session.report(diagnostics);
    return { plan: projectPlanOf(plan, environment.workspace, () => bytesOfPlan(plan, locked), environment.tree) };
  });
}

/** How many objects a plan will refresh. With a filter that is not known beforehand, and none is said to wait. */
function countRefreshes({ state, refresh, targets, excludes, invoke }: PlanRequest): number {
  if (refresh === false || targets?.length || excludes?.length || invoke) return 0;
  let count = 0;
  for (const { address, current, deposed } of state.instances.values()) {
    if (address.mode === "managed") count += deposed.size + (current ? 1 : 0);
  }
  return count;
}

/** Plans, ends the providers and tells of the plan. The diagnostics are left to the caller. */
export async function makePlan(
  session: Session,
  environment: Environment,
  request: PlanRequest,
  round = 1,
): Promise<PlanResult> {
  const result = await inPhase(session, { phase: "plan", round, expected: countRefreshes(request) }, (onEvent) =>
    planAndClose(session, { ...environment, onEvent }, request),
  );
  const { plan, schemas, diagnostics } = result;
  if (plan) session.frontend.onPlan?.(plan, schemas);
  if (!plan || hasErrors(diagnostics)) return result;
  for (const { address, action } of shownChanges(plan))
    session.emit({ type: "planned_change", address: formatResourceInstance(address), action });
  session.emit({ type: "change_summary", operation: "plan", counts: countChanges(plan) });
  return result;
}

/** An interrupted plan is refused, as it lacks whatever was not reached. */
export async function planAndClose(
  session: Session,
  environment: Environment,
  request: PlanRequest,
): Promise<PlanResult> {
  const result = await runPlan(environment, request).finally(() => environment.providers.close());
  session.stopIfInterrupted("The plan was interrupted. Nothing was changed.");
  return result;
}

function writePlan(session: Session, path: string, bytes: Uint8Array): void {
  try {
    writePrivateFile(session.onDisk(path), bytes);
  } catch (thrown) {
    throw failure("Failed to write plan file", `Cannot write ${path}: ${session.messageOf(thrown)}.`);
  }
}
