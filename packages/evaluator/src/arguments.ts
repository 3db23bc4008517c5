import type { FunctionDefinition, FunctionError } from "@terrace/functions";
import type { CallExpression, Expression } from "@terrace/parser";
import { isSequence, mark, type Value } from "@terrace/values";
import { aTypeOf } from "./coercion.ts";
import type { Prepared, Run } from "./run.ts";

/** The arguments of a call that ends in `...`, spread out. Undefined if that fails, or their number is not known yet. */
export function spreadArguments(
  run: Run,
  node: CallExpression,
  args: readonly Prepared[],
): readonly Prepared[] | undefined {
  const [last, place] = [args.at(-1), node.args.at(-1)];
  if (!last || !place) return args;
  const start = run.problems.length;
  const spread = last(run);
  if (run.problems.length > start) return undefined;
  if (isSequence(spread))
    return [...args.slice(0, -1), ...spread.items.map((item) => (): Value => mark(item, spread.marks))];
  if (spread.kind === "unknown" && ["dynamic", "list", "set", "tuple"].includes(spread.type.kind)) return undefined;
  const detail = () =>
    `"..." needs a list, set or tuple, but this is ${spread.kind === "null" ? "null" : aTypeOf(spread)}.`;
  run.fail("Invalid expanding argument value", detail, place, place);
  return undefined;
}

/** The expression that gave an argument. All that were spread come from the last one. */
export const argumentAt = (node: CallExpression, index: number): Expression =>
  node.args[index] ?? node.args.at(-1) ?? node;

/** Reports a wrong number of arguments. */
export function checkCount(
  run: Run,
  node: CallExpression,
  names: readonly string[],
  variadic: boolean,
  count: number,
): boolean {
  if (count === names.length || (variadic && count > names.length)) return true;
  const usage = `${node.name}(${[...names, ...(variadic ? ["…"] : [])].join(", ")})`;
  if (count > names.length)
    run.fail("Too many function arguments", `The function is called as ${usage}.`, argumentAt(node, names.length));
  else {
    const closing = { file: node.file, start: node.end - 1, end: node.end };
    run.fail("Not enough function arguments", `The argument "${names[count]}" is missing from ${usage}.`, closing);
  }
  return false;
}

export const parameterName = ({ params, variadic }: FunctionDefinition, index: number): string =>
  (params[index] ?? variadic)?.name ?? String(index + 1);

/** Reports a function's failure at the argument that caused it, or else at its name. */
export function reportFunctionError(
  run: Run,
  node: CallExpression,
  cause: FunctionError,
  parameter: string,
  definition?: FunctionDefinition,
): Value {
  const call = definition && { name: node.name, definition };
  const reason = (secret: boolean) =>
    secret ? "the reason is hidden, since it could show a sensitive value" : cause.message.replace(/\.$/, "");
  if (cause.argument === undefined)
    return run.fail(
      "Error in function call",
      (secret) => `${node.name} failed: ${reason(secret)}.`,
      node.nameRange,
      node,
      call,
    );
  const place = argumentAt(node, cause.argument);
  const detail = (secret: boolean) => `${node.name} cannot use this as its "${parameter}" argument: ${reason(secret)}.`;
  return run.fail("Invalid function argument", detail, place, place, call);
}
