import type { Plan } from "@terrace/plan";
import type { State } from "@terrace/state";
import { isWhollyKnown, unknownAsNull, unmarkDeep, type Value } from "@terrace/values";
import type { ActionNode } from "../program/nodes.ts";
import { expandBlock } from "../resources/sites.ts";
import { ENFORCED, type Mode, VARIABLES_ONLY } from "../run/mode.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";

/** Stores a root output, or takes it out if it is null. */
export function setOutput(state: State, plan: Plan, name: string, value: Value, sensitive: boolean): void {
  if (value.kind === "null") state.outputs.delete(name);
  // What is still unknown belongs to an object that does not exist, unless a later round is to make it.
  else if (isWhollyKnown(value) || plan.deferred.length === 0)
    state.outputs.set(name, { ...state.outputs.get(name), value: unknownAsNull(unmarkDeep(value)), sensitive });
}

type Given = Pick<Mode, "inputs" | "context">;

/** Evaluates the configuration with the objects as the apply makes them. A block's node only works out its keys. */
export function applying(plan: Plan, state: State, given: Given): Mode {
  const known = new Map(
    plan.outputs.filter(({ after }) => isWhollyKnown(after)).map(({ name, after }) => [name, after]),
  );
  return {
    ...given,
    conditions: ENFORCED,
    applying: true,
    instances: plan.complete ? knownKeysOnly : undefined,
    resource: expandBlock,
    action: expandBlock,
    settledOutput: (name) => known.get(name),
    visited(run, node) {
      if (node.kind !== "output" || node.tree.parent || node.output.ephemeral) return;
      const value = run.root.values.get(node.key);
      if (value) setOutput(state, plan, node.name, value, node.output.sensitive);
    },
  };
}

/** Evaluates what a destroy's providers need, from the objects as they were before it. */
export const destroying = (given: Given): Mode => ({
  ...given,
  conditions: VARIABLES_ONLY,
  applying: true,
  resource: expandBlock,
});

/** Evaluates what one action needs, from the objects as they are. */
export const invoking = (given: Given, asked: ActionNode | undefined): Mode => ({
  ...destroying(given),
  action: async (run, node) => node !== asked || expandBlock(run, node),
});
