// Functions that need their arguments' syntax or errors, and not only their values.
import { FunctionError } from "@terrace/functions";
import type { CallExpression, Expression } from "@terrace/parser";
import { deepMarks, isMapping, isOpen, isWhollyKnown, mark, Type, unmarkDeep, Value } from "@terrace/values";
import { argumentAt, checkCount, reportFunctionError } from "./arguments.ts";
import { aTypeOf, coerce, isUntypedUnknown } from "./coercion.ts";
import { applyConstraint } from "./defaults.ts";
import { detailOf } from "./problems.ts";
import { renderTemplate } from "./render-template.ts";
import { asValueError, type Prepare, type Prepared, type Run, reasonOf } from "./run.ts";
import type { Scope } from "./scope.ts";
import { readConstraint } from "./type-constraints.ts";

type SpecialForm = (run: Run, node: CallExpression, args: readonly Prepared[]) => Value;

export function specialForm(name: string): SpecialForm | undefined {
  switch (name) {
    case "try":
      return firstThatWorks;
    case "can":
      return can;
    case "convert":
      return convertTo;
    case "templatestring":
      return templateString;
    default:
      return undefined;
  }
}

/** A result with any unknown in it may yet fail, unless it is an open object that a reference simply reached. */
const cannotFailLater = (value: Value, node: Expression): boolean =>
  isWhollyKnown(value) || (node.kind === "reference" && value.kind === "object" && isOpen(value));

const firstThatWorks: SpecialForm = (run, node, args) => {
  const start = run.problems.length;
  for (const [index, argument] of args.entries()) {
    const before = run.problems.length;
    const value = argument(run);
    if (run.problems.length > before) continue;
    run.discard(start);
    return cannotFailLater(value, argumentAt(node, index)) ? value : Value.unknown();
  }
  const failures = run.problems.splice(start);
  const detail = () => {
    if (failures.length === 0) return "try needs at least one argument.";
    const reasons = new Set(failures.slice(0, 20).map((problem) => `\n- ${problem.summary}: ${detailOf(problem)}`));
    return `Every argument of try failed:${[...reasons].join("")}`;
  };
  return run.fail("Error in function call", detail, node.nameRange, node);
};

const can: SpecialForm = (run, node, args) => {
  if (!checkCount(run, node, ["expression"], false, args.length)) return Value.unknown();
  const start = run.problems.length;
  const value = args[0]?.(run);
  const failed = run.problems.length > start;
  run.discard(start);
  return failed || (value && cannotFailLater(value, argumentAt(node, 0)))
    ? Value.bool(!failed)
    : Value.unknown(Type.bool);
};

const convertTo: SpecialForm = (run, node, args) => {
  if (!checkCount(run, node, ["value", "type"], false, args.length)) return Value.unknown();
  const start = run.problems.length;
  const value = args[0]?.(run) ?? Value.unknown();
  const { constraint, diagnostics } = readConstraint(argumentAt(node, 1), run.prepare);
  run.problems.push(...diagnostics);
  if (run.problems.length > start) return Value.unknown();
  try {
    return mark(applyConstraint(unmarkDeep(value), constraint), deepMarks(value));
  } catch (thrown) {
    return reportFunctionError(
      run,
      node,
      new FunctionError(reasonOf(asValueError(thrown), deepMarks(value) !== 0), 0),
      "value",
    );
  }
};

const templateString: SpecialForm = (run, node, args) => {
  const names = ["template", "vars"];
  if (!checkCount(run, node, names, false, args.length) || !run.scope) return Value.unknown();
  const start = run.problems.length;
  const [template = Value.unknown(), variables = Value.unknown()] = args.map((argument) => argument(run));
  if (run.problems.length > start) return Value.unknown();
  const marks = deepMarks(template) | deepMarks(variables);
  try {
    if (argumentAt(node, 0).kind !== "reference") {
      throw new FunctionError(
        "it must be a reference to a string; a template that is written in place needs no function",
        0,
      );
    }
    return mark(renderString(run.scope, template, unmarkDeep(variables), run.prepare), marks);
  } catch (thrown) {
    if (!(thrown instanceof FunctionError)) throw thrown;
    const hidden = "the template cannot be rendered, and the reason could show a sensitive value";
    const cause = marks === 0 ? thrown : new FunctionError(hidden, thrown.argument);
    return reportFunctionError(run, node, cause, names[cause.argument ?? 0] ?? "");
  }
};

function renderString(scope: Scope, template: Value, variables: Value, prepare: Prepare): Value {
  if (template.kind === "null" || (template.type.kind !== "string" && !isUntypedUnknown(template))) {
    throw new FunctionError(`it must be a string, but is ${template.kind === "null" ? "null" : aTypeOf(template)}`, 0);
  }
  if (!isMapping(variables) && variables.kind !== "unknown")
    throw new FunctionError("it must be a map or an object", 1);
  if (template.kind !== "string" || !isMapping(variables) || isOpen(variables))
    return Value.unknown(Type.string, { notNull: true });
  const result = renderTemplate(
    scope,
    "templatestring",
    { name: "<template>", text: template.value },
    variables.entries,
    prepare,
  );
  const text = coerce(result, Type.string);
  if (!text) throw new FunctionError(`the template must give a string, but gives ${aTypeOf(result)}`);
  return text;
}
