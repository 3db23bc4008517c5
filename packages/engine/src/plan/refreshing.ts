import type { ResourceInstance } from "@terrace/addrs";
import type { OutputChange, ResourceChange } from "@terrace/plan";
import { isWhollyKnown } from "@terrace/values";
import { select } from "../order/selection.ts";
import type { Site } from "../resources/sites.ts";
import { ENFORCED } from "../run/mode.ts";
import type { Run } from "../run/run.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";
import { readOrKeep } from "./data.ts";
import { type Leftover, refreshLeftover } from "./deletions.ts";
import { noteDependencies } from "./dependencies.ts";
import { refreshManaged } from "./managed.ts";
import { planOutputs } from "./outputs.ts";
import { type Outcome, type PlanKind, type PlanMode, undecidedCheck } from "./plan-mode.ts";
import type { Planner } from "./planner.ts";
import { unreachedLeftovers, visitBlock } from "./resources.ts";

/** A plan that changes no object, and only stores what was found. */
export const refreshOutcome = (run: Run, outputs: OutputChange[], drift: readonly ResourceChange[]): Outcome => ({
  mode: "refresh-only",
  changes: [],
  outputs,
  drift,
  checks: run.checks.results(run.program.graph.nodes),
  hasWork: [...drift, ...outputs.filter(({ after }) => isWhollyKnown(after))].some(({ action }) => action !== "no-op"),
});

function modeOf(planner: Planner): PlanMode {
  const refreshed: { address: ResourceInstance }[] = [];
  const leftover = (one: Leftover) => refreshLeftover(planner, one, true);
  const managed = (_planner: Planner, site: Site) => {
    refreshed.push({ address: site.address });
    return refreshManaged(planner, site);
  };
  return {
    // What is found must be stored, also where it breaks a rule.
    conditions: { ...ENFORCED, output: "warning", resource: "warning" },
    instances: knownKeysOnly,
    undecidedCheck,
    resource: (_run, node) => visitBlock(planner, node, { managed, data: readOrKeep, leftover, missing: "unknown" }),
    finish: () => planner.run.inParallel(unreachedLeftovers(planner), leftover),
    outcome() {
      noteDependencies(planner, refreshed);
      return refreshOutcome(planner.run, planOutputs(planner), planner.drift);
    },
  };
}

/** Reads every object and evaluates the outputs with what it finds. It changes nothing but the state. */
export const refreshing: PlanKind = async ({ program, settings, prior }) => ({
  selection: select(program, settings, prior),
  modeOf,
});
