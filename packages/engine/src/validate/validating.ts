import type { InputValue } from "@terrace/config";
import { analyseBody } from "@terrace/evaluator";
import type { Environment } from "../environment.ts";
import type { ProviderNode, VariableNode } from "../program/nodes.ts";
import { unknownExpansion } from "../run/expansion.ts";
import type { Frame } from "../run/frame.ts";
import type { Mode } from "../run/mode.ts";
import { anyValueOfCall } from "../run/module-value.ts";
import { anyValueOf, checkedValueOf, givenKey, inputOf } from "../run/named-values.ts";
import { subjectOfProvider } from "../run/provider-configs.ts";
import { locate } from "../run/provider-diagnostics.ts";
import type { Run } from "../run/run.ts";
import { validateAction, validateList, validateTriggers } from "./actions.ts";
import { validateImport } from "./imports.ts";
import { type Submission, validateResource } from "./resources.ts";

/** A module's argument or a constant is checked against its variable, but the module itself must hold for any value. */
async function variable(run: Run, node: VariableNode, frame: Frame, checksConstants: boolean): Promise<void> {
  frame.values.set(node.key, anyValueOf(node));
  if (frame.parent || (checksConstants && node.variable.const))
    frame.values.set(givenKey(node), checkedValueOf(run, node, await inputOf(run, node, frame)));
}

async function validateProvider(run: Run, node: ProviderNode): Promise<void> {
  // An empty block may be filled in from the environment, which only configuring can tell.
  if (!node.block || analyseBody(node.block.body, node.schema?.provider).expressions.length === 0) return;
  for (const value of run.providers.valuesOf(node)) {
    const provider = await run.environment.providers.shared(node.config.provider);
    run.report.add(locate((await provider.validateProviderConfig(value)).diagnostics, subjectOfProvider(node), value));
  }
}

/**
 * Evaluates each block once, with every variable, key and resource unknown. No value waits for a provider, so the
 * resources' arguments are left in `submissions`, for the providers to look at together. With `constants`, the root's
 * `const` variables are checked against these values.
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
    succeeded && node.kind === "provider" ? run.report.attempt(() => validateProvider(run, node)) : undefined,
});
