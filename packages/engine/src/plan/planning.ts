import { warning } from "@terrace/diagnostics";
import { ENFORCED, type Mode, VARIABLES_ONLY } from "../run/mode.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";
import { collectImports } from "./imports.ts";
import type { Planner } from "./planner.ts";
import { planResource } from "./resources.ts";

/** Asks providers what each instance would become, and notes that in the planner. */
export function planning(planner: Planner, inputs: Mode["inputs"], context: Mode["context"]): Mode {
  const { mode, stateOnly, allowDeferral } = planner.settings;
  const advisory = { ...ENFORCED, output: "warning", resource: "warning" } as const;
  return {
    inputs,
    context,
    conditions: mode === "normal" ? ENFORCED : mode === "destroy" ? VARIABLES_ONLY : advisory,
    instances: allowDeferral || mode === "destroy" ? undefined : knownKeysOnly,
    resource: (_run, node) => planResource(planner, node),
    import: (run, node) =>
      mode !== "normal" || stateOnly || planner.deferrals.upstreamOf(run, node) ? true : collectImports(planner, node),
    undecidedCheck: (condition) =>
      warning(
        "Check block assertion known after apply",
        "It reads a value that is not known yet, so it is checked during apply.",
        condition,
      ),
    visited: (run, node) => {
      if (allowDeferral) planner.deferrals.noteValueNode(run, node);
    },
  };
}
