import {
  type Diagnostic,
  didYouMean,
  error,
  placeOf,
  type Range,
  type SourceFile,
  span,
  warning,
} from "@terrace/diagnostics";
import { applyConstraint, type Evaluated, evaluateExpression } from "@terrace/evaluator";
import { parseExpression, parseFile, readAnyBody } from "@terrace/parser";
import { deepMarks, EPHEMERAL, isPrimitiveType, mark, SENSITIVE, Value } from "@terrace/values";
import { misfitOf } from "./blocks/typing.ts";
import { isConfigurationFile } from "./files.ts";
import type { GivenValue, Module, Variable } from "./model.ts";

/** A variable's value before conversion, and where it was written. */
export interface InputValue {
  readonly value: Value;
  readonly range?: Range | undefined;
}

/**
 * Reads a `.tfvars` or `.tfvars.json` file, without evaluating it. After a syntax error it gives no values. The
 * diagnostics point into the file, whose lines may hold secrets.
 */
export function readVariablesFile(file: SourceFile): { given: Map<string, GivenValue>; diagnostics: Diagnostic[] } {
  const parsed = parseFile(file);
  const given = new Map<string, GivenValue>();
  if (parsed.diagnostics.length > 0) return { given, diagnostics: [...parsed.diagnostics] };
  const { attributes, blocks, diagnostics } = readAnyBody(parsed.body, {});
  for (const { type, labels, header } of blocks) {
    const summary = type === "variable" ? "Variable declaration in .tfvars file" : `Unexpected "${type}" block`;
    diagnostics.push(error(summary, `This file only gives values, as in: ${labels[0] ?? type} = …`, header));
  }
  for (const [name, { expression }] of attributes)
    given.set(name, { origin: "file", expression, range: span(expression) });
  return { given, diagnostics };
}

const isSecret = (variable: Variable): boolean => variable.sensitive || variable.ephemeral;

/** An error about a value. That of a secret is shown at the declaration, since its own line would give it away. */
function invalidValue(variable: Variable, problem: string, given: Range | undefined, hidesPlace: boolean): Diagnostic {
  const origin = given && hidesPlace ? `, set at ${placeOf(given)},` : "";
  return error(
    "Invalid value for input variable",
    `The value for var.${variable.name}${origin} ${problem}`,
    (!hidesPlace && given) || variable.range,
  );
}

/** The value that was given for a variable; unknown after an error. */
export function readInput(variable: Variable, given: GivenValue, problems: Diagnostic[]): InputValue {
  if (given.origin === "value") return { value: given.value };
  if (given.origin !== "file" && (!variable.typeDeclared || isPrimitiveType(variable.constraint.type)))
    return { value: Value.string(given.text) };
  const parsed =
    given.origin === "file"
      ? { expression: given.expression, diagnostics: [] }
      : parseExpression(given.text, `<value for var.${variable.name}>`);
  const { value, diagnostics } =
    parsed.diagnostics.length > 0 ? { value: Value.unknown(), ...parsed } : evaluateExpression(parsed.expression);
  const range = given.origin === "file" ? given.range : undefined;
  for (const problem of diagnostics) {
    problems.push(
      isSecret(variable) ? invalidValue(variable, `cannot be read: ${problem.summary}.`, range, true) : problem,
    );
  }
  return { value, range };
}

/**
 * Reads the values given for a root module, without converting them. A variable that got none is absent, and one whose
 * text is wrong is unknown, with an error. An undeclared name is an error, but only a warning from a file, and nothing
 * from the environment.
 */
export function readInputs(
  module: Module,
  given: ReadonlyMap<string, GivenValue>,
): { inputs: Map<string, InputValue>; diagnostics: Diagnostic[] } {
  const inputs = new Map<string, InputValue>();
  const diagnostics: Diagnostic[] = [];
  for (const [name, value] of given) {
    const variable = module.variables.get(name);
    if (variable) inputs.set(name, readInput(variable, value, diagnostics));
    else if (value.origin !== "environment") {
      // It has no range: the line could hold a secret that was meant for a sensitive variable.
      const where = value.origin === "file" ? ` at ${placeOf(value.range)}` : "";
      const detail = `A value is given for "${name}"${where}, but the root module declares no such variable.${didYouMean(name, module.variables.keys())}`;
      diagnostics.push((value.origin === "file" ? warning : error)("Value for undeclared variable", detail));
    }
  }
  return { inputs, diagnostics };
}

/**
 * A variable's final value: its input or default, converted and marked. A null input gives the default if the variable
 * is not nullable, and an unknown stays unknown. A missing or unfit value gives an error and an unknown. Validation
 * rules are not checked.
 */
export function variableValue(variable: Variable, input: InputValue | undefined): Evaluated {
  const { name, constraint } = variable;
  const marks = (variable.sensitive ? SENSITIVE : 0) | (variable.ephemeral ? EPHEMERAL : 0);
  const done = (value: Value, ...diagnostics: Diagnostic[]): Evaluated => ({ value: mark(value, marks), diagnostics });
  const failed = (problem: Diagnostic) => done(Value.unknown(constraint.type), problem);
  if (!input || (input.value.kind === "null" && !variable.nullable)) {
    if (variable.default) return done(variable.default);
    if (input)
      return failed(
        error(
          "Required variable not set",
          `var.${name} cannot be null, and has no default.`,
          input.range ?? variable.range,
        ),
      );
    return failed(
      error(
        "No value for required variable",
        // CDK Terrain reads the name out of these words.
        `The root module input variable "${name}" is not set, and has no default. Give it a value with -var, -var-file or TF_VAR_${name}.`,
        variable.range,
      ),
    );
  }
  if (deepMarks(input.value) & EPHEMERAL && !variable.ephemeral) {
    return failed(
      error(
        "Ephemeral value not allowed",
        `var.${name} can take this value only if it has ephemeral = true.`,
        input.range ?? variable.range,
      ),
    );
  }
  try {
    return done(applyConstraint(input.value, constraint));
  } catch (thrown) {
    const problem = `doesn't fit the type at ${placeOf(variable.range)}: ${misfitOf(thrown, (marks | deepMarks(input.value)) !== 0)}.`;
    const isInModuleCall = input.range !== undefined && isConfigurationFile(input.range.file.name);
    return failed(invalidValue(variable, problem, input.range, isSecret(variable) && !isInModuleCall));
  }
}
