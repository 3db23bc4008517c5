import { hasChanges } from "@terrace/plan";
import { isWhollyKnown } from "@terrace/values";
import { select } from "../order/selection.ts";
import type { ResourceNode } from "../program/nodes.ts";
import { ENFORCED } from "../run/mode.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";
import { readOrPutOff } from "./data.ts";
import { type Leftover, planRemoval } from "./deletions.ts";
import { noteDependencies } from "./dependencies.ts";
import { collectImports } from "./imports.ts";
import { Invocations } from "./invocations.ts";
import { planManaged } from "./managed.ts";
import { planOutputs } from "./outputs.ts";
import type { Outcome, PlanKind, PlanMode } from "./plan-mode.ts";
import { undecidedCheck } from "./plan-mode.ts";
import type { Planner } from "./planner.ts";
import { refreshOutcome } from "./refreshing.ts";
import { planUnclaimedImports, unreachedLeftovers, visitBlock } from "./resources.ts";
import { settleOrder } from "./settle-order.ts";

function outcome(planner: Planner, triggered: Invocations): Outcome {
  const { run, deferrals, settings } = planner;
  deferrals.holdBackDeletions(planner);
  const staying = [...planner.changes.values()]
    .flat()
    .filter(({ action, deposed }) => deposed === undefined && action !== "delete" && action !== "forget");
  noteDependencies(planner, staying);
  const changes = settleOrder(planner);
  const outputs = planOutputs(planner);
  const drift = planner.drift.filter(({ action }) => action !== "no-op");
  if (settings.stateOnly) {
    const known = outputs.filter(({ action, after }) => action !== "delete" && isWhollyKnown(after));
    return refreshOutcome(run, known, drift);
  }
  const checks = run.checks.results(run.program.graph.nodes);
  const invocations = triggered.of(changes);
  const hasWork = hasChanges({ changes, outputs });
  return { mode: "normal", changes, outputs, drift, checks, hasWork, ...(invocations && { invocations }) };
}

function modeOf(planner: Planner): PlanMode {
  const { stateOnly, allowDeferral } = planner.settings;
  const invocations = new Invocations(planner);
  const remove = (leftover: Leftover) => planRemoval(planner, leftover);
  const resource = (node: ResourceNode) =>
    visitBlock(planner, node, {
      managed: planManaged,
      data: readOrPutOff,
      leftover: remove,
      missing: planner.settings.filtered ? "absent" : undefined,
    });
  return {
    conditions: ENFORCED,
    instances: allowDeferral ? undefined : knownKeysOnly,
    undecidedCheck,
    resource: (_run, node) => resource(node),
    import: (run, node) =>
      stateOnly || planner.deferrals.upstreamOf(run, node) ? true : collectImports(planner, node),
    action: async (_run, node) => stateOnly || invocations.expand(node),
    trigger: async (_run, node) => stateOnly || invocations.trigger(node),
    visited(run, node) {
      if (allowDeferral) planner.deferrals.noteValueNode(run, node);
    },
    finish: () =>
      Promise.all([planner.run.inParallel(unreachedLeftovers(planner), remove), planUnclaimedImports(planner)]),
    outcome: () => outcome(planner, invocations),
  };
}

/** Makes the objects match the configuration: asks providers what each instance would become, and removes the rest. */
export const planning: PlanKind = async ({ program, settings, prior }) => ({
  selection: select(program, settings, prior),
  modeOf,
});
