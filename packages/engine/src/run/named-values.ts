import { type InputValue, type Output, variableValue } from "@terrace/config";
import { type Diagnostic, error, warning } from "@terrace/diagnostics";
import { applyConstraint } from "@terrace/evaluator";
import { deepMarks, EPHEMERAL, formatPath, mark, SENSITIVE, Value, ValueError, withoutOptional } from "@terrace/values";
import type { OutputNode, VariableNode } from "../program/nodes.ts";
import { checkConditions } from "./conditions.ts";
import type { Frame } from "./frame.ts";
import type { Run } from "./run.ts";
import { InstanceScope } from "./scope.ts";

/** Where a frame keeps a variable's real value while validation lets everything else see an unknown. */
export const givenKey = (node: VariableNode): string => `given ${node.key}`;

/** What the user or the calling module gives for a variable. */
export async function inputOf(run: Run, { name }: VariableNode, frame: Frame): Promise<InputValue | undefined> {
  if (!frame.parent) return run.mode.inputs.get(name);
  const range = frame.tree.call?.arguments.get(name)?.expression;
  if (!range) return undefined;
  return { value: await run.evaluate(range, new InstanceScope(run, frame.parent, frame.instance)), range };
}

/** The unknown that stands for every value that a variable could have. */
export function anyValueOf({ variable }: VariableNode): Value {
  const marks = (variable.sensitive ? SENSITIVE : 0) | (variable.ephemeral ? EPHEMERAL : 0);
  return mark(Value.unknown(withoutOptional(variable.constraint.type)), marks);
}

/** The input or else the default, in the variable's type. Halts if there is neither, or it does not fit. */
export function checkedValueOf(run: Run, { variable }: VariableNode, input: InputValue | undefined): Value {
  if (input && input.value.kind !== "null" && variable.deprecated !== undefined) {
    run.report.add([warning("Deprecated variable got a value", variable.deprecated, input.range ?? variable.range)]);
  }
  const { value, diagnostics } = variableValue(variable, input);
  run.report.check(diagnostics);
  return value;
}

export async function evaluateVariable(run: Run, node: VariableNode, frame: Frame): Promise<void> {
  frame.values.set(node.key, checkedValueOf(run, node, await inputOf(run, node, frame)));
}

export function validateVariable(run: Run, node: VariableNode, frame: Frame): Promise<void> {
  const { name, key, variable } = node;
  const given = frame.values.get(givenKey(node));
  const source = frame.parent ? frame.tree.call?.arguments.get(name)?.expression : run.mode.inputs.get(name)?.range;
  const rules = {
    node,
    address: `${frame.prefix}${key}`,
    conditions: variable.validations,
    summary: "Invalid value for variable",
    // The place where a sensitive value is written would show it.
    range: (variable.sensitive ? undefined : source) ?? variable.range,
  } as const;
  return checkConditions(rules, new InstanceScope(run, frame, undefined, given && [key, given]));
}

function leakThrough(output: Output, value: Value, isRoot: boolean): Diagnostic | undefined {
  const marks = deepMarks(value);
  if (marks & EPHEMERAL && !output.ephemeral) {
    const advice = isRoot ? "A root module's outputs are stored." : "Declare it with ephemeral = true.";
    return error(
      "Ephemeral value not allowed",
      `The output "${output.name}" holds an ephemeral value. ${advice}`,
      output.expression,
    );
  }
  if (marks & SENSITIVE && isRoot && !output.sensitive) {
    const detail = `The output "${output.name}" holds a sensitive value. If you mean to export it, add sensitive = true to the block.`;
    return error("Output refers to sensitive values", detail, output.range);
  }
  return undefined;
}

function withDeclaredType(run: Run, { name, constraint, expression }: Output, value: Value): Value {
  try {
    return constraint ? applyConstraint(value, constraint) : value;
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    const where = deepMarks(value) ? "" : formatPath(thrown.path);
    return run.report.halt(
      error("Invalid output value", `${name}${where} does not fit the output's type: ${thrown.message}.`, expression),
    );
  }
}

export async function evaluateOutput(run: Run, node: OutputNode, frame: Frame): Promise<void> {
  const { output, key } = node;
  const scope = new InstanceScope(run, frame);
  if (output.preconditions.length > 0) {
    const summary = "Module output value precondition failed";
    const address = `${frame.prefix}${key}`;
    await checkConditions({ node, address, conditions: output.preconditions, summary }, scope);
  }
  const settled = frame.parent ? undefined : run.mode.settledOutput?.(output.name);
  const value = settled ?? withDeclaredType(run, output, await run.evaluate(output.expression, scope));
  const leak = leakThrough(output, value, !frame.parent);
  if (leak) run.report.halt(leak);
  frame.values.set(key, mark(value, (output.sensitive ? SENSITIVE : 0) | (output.ephemeral ? EPHEMERAL : 0)));
}
