import { formatResourceInstance } from "@terrace/addrs";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { unopened } from "../resources/ephemerals.ts";
import { storedValue } from "../resources/objects.ts";
import type { Site } from "../resources/sites.ts";
import type { Report } from "../run/report.ts";
import type { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { beginEvaluation, type Snapshot } from "./from-state.ts";

/** Evaluates a configuration again with a plan's values. `given` has the ephemeral variables, which a plan lacks. */
export async function replayPlan(
  environment: Environment,
  plan: Plan,
  report: Report,
  given: Snapshot["inputs"] = new Map(),
): Promise<{ run: Run; changeOf: (name: string) => ResourceChange | undefined }> {
  const inputs = new Map([...[...plan.variables].map(([name, value]) => [name, { value }] as const), ...given]);
  const changes = new Map(
    plan.changes
      .filter(({ deposed }) => deposed === undefined)
      .map((change) => [formatResourceInstance(change.address), change]),
  );
  const deferred = new Set(plan.deferred.map((change) => change.address));
  const valueOfSite = (site: Site): Value => {
    if (site.address.mode === "ephemeral") return unopened(site);
    const change = plan.mode === "normal" ? changes.get(site.name) : undefined;
    const stored = deferred.has(site.name) ? undefined : plan.priorState.instances.get(site.name)?.current;
    return change?.after ?? storedValue(site.node.schema, stored);
  };
  const snapshot = { state: plan.priorState, inputs };
  const run = await beginEvaluation(environment, snapshot, report, { valueOfSite }, plan.timestamp);
  await walkProgram(run);
  return { run, changeOf: (name) => changes.get(name) };
}
