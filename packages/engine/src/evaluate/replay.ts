import { formatResourceInstance } from "@terrace/addrs";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { Environment } from "../environment.ts";
import { beginEvaluation, evaluateWith, type Snapshot } from "./from-state.ts";
import { unopened } from "../resources/ephemerals.ts";
import { storedValue } from "../resources/objects.ts";
import type { Report } from "../run/report.ts";
import type { Run } from "../run/run.ts";

/** Evaluates a configuration again with a plan's values. `given` has the ephemeral variables, which a plan lacks. */
export async function replayPlan(
  environment: Environment,
  plan: Plan,
  report: Report,
  given: Snapshot["inputs"] = new Map(),
): Promise<{ run: Run; changeOf: (name: string) => ResourceChange | undefined }> {
  const inputs = new Map([...[...plan.variables].map(([name, value]) => [name, { value }] as const), ...given]);
  const run = await beginEvaluation(environment, { state: plan.priorState, inputs }, report, plan.timestamp);
  const changes = new Map(
    plan.changes
      .filter(({ deposed }) => deposed === undefined)
      .map((change) => [formatResourceInstance(change.address), change]),
  );
  const deferred = new Set(plan.deferred.map((change) => change.address));
  await evaluateWith(run, run.program.graph, (site) => {
    if (site.address.mode === "ephemeral") return unopened(site);
    const change = plan.mode === "normal" ? changes.get(site.name) : undefined;
    const stored = deferred.has(site.name) ? undefined : plan.priorState.instances.get(site.name)?.current;
    return change?.after ?? storedValue(site.node.schema, stored);
  });
  return { run, changeOf: (name) => changes.get(name) };
}
