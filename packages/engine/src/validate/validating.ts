import type { InputValue } from "@terrace/config";
import type { Environment } from "../environment.ts";
import type { VariableNode } from "../program/nodes.ts";
import { unknownExpansion } from "../run/expansion.ts";
import type { Frame } from "../run/frame.ts";
import type { Mode } from "../run/mode.ts";
import { anyValueOfCall } from "../run/module-value.ts";
import { anyValueOf, checkedValueOf, givenKey, inputOf } from "../run/named-values.ts";
import type { Run } from "../run/run.ts";
import { validateAction, validateList, validateTriggers } from "./actions.ts";
import { validateImport } from "./imports.ts";
import { submitProvider } from "./providers.ts";
import { validateResource } from "./resources.ts";
import type { Submission } from "./submission.ts";

/** A module's argument or a constant is checked against its variable, but the module itself must hold for any value. */
async function variable(run: Run, node: VariableNode, frame: Frame, checksConstants: boolean): Promise<void> {
  frame.values.set(node.key, anyValueOf(node));
  if (frame.parent || (checksConstants && node.variable.const))
    frame.values.set(givenKey(node), checkedValueOf(run, node, await inputOf(run, node, frame)));
}

/**
 * Evaluates each block once, with every variable, key and resource unknown. No value waits for a provider, so the
 * arguments of providers and resources are left in `submissions`, to be looked at together. With `constants`, the
 * root's `const` variables are checked against these values.
 */
export const validating = (
  { host }: Environment,
  submissions: Submission[],
  constants: ReadonlyMap<string, InputValue> | undefined,
): Mode => ({
  inputs: constants ?? new Map(),
  context: { host, impure: false },
  // Only a variable's or an output's rule judges a value this early.
  conditions: { validation: "error", output: "error", resource: "tried", check: "tried" },
  goesOnAfterFailure: true,
  oneByOne: true,
  variable: (run, node, frame) => variable(run, node, frame, constants !== undefined),
  moduleValue: anyValueOfCall,
  instances: () => unknownExpansion(),
  resource: (run, node) => validateResource(run, node, submissions),
  import: validateImport,
  action: validateAction,
  trigger: validateTriggers,
  list: validateList,
  visited: (run, node, succeeded) =>
    succeeded && node.kind === "provider" ? void submitProvider(run, node, submissions) : undefined,
});
