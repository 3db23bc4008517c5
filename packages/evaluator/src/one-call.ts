import { type Diagnostic, didYouMean, error, messageOf } from "@terrace/diagnostics";
import { type FunctionDefinition, FunctionError, type Host } from "@terrace/functions";
import { type Expression, parseExpression } from "@terrace/parser";
import {
  formatPath,
  fromPlain,
  isWhollyKnown,
  type PlainData,
  Type,
  toPlain,
  UNKNOWN,
  Value,
  ValueError,
} from "@terrace/values";
import { evaluateExpression } from "./evaluate.ts";
import type { Scope } from "./scope.ts";

/** A caller's function. It sees known, unmarked data: an unknown argument makes the result unknown, and marks pass on. */
export type PlainFunction = (...args: never[]) => unknown;

/** What an expression may use besides its variables. */
export interface EvaluateOptions {
  /** By name, as in `double` or `provider::aws::arn_parse`. They hide built-in functions of the same name. */
  readonly functions?: Readonly<Record<string, PlainFunction | FunctionDefinition>> | undefined;
  /** Files and the clock. Without one, functions that need them fail. */
  readonly host?: Host | undefined;
  /** Whether `timestamp`, `uuid` and `bcrypt` give values. By default they are unknown, as in a plan. */
  readonly impure?: boolean | undefined;
}

/** A result, which after an error is unknown. */
export interface PlainResult {
  readonly value: PlainData;
  /** The same with its type and refinements. */
  readonly exact: Value;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Evaluates an expression, as text or parsed. `variables` has the names that references begin with, such as `var`. A
 * mistake in the expression is a diagnostic. It throws `TypeError` only for a variable that is used and is not plain
 * data.
 */
export function evaluate(
  source: string | Expression,
  variables: Readonly<Record<string, unknown>> = {},
  options: EvaluateOptions = {},
): PlainResult {
  const parsed = typeof source === "string" ? parseExpression(source, "<expression>") : undefined;
  if (parsed?.diagnostics.length) return { value: UNKNOWN, exact: Value.unknown(), diagnostics: parsed.diagnostics };
  const expression = parsed?.expression ?? (source as Expression);
  const { value, diagnostics } = evaluateExpression(expression, scopeOver(variables, options));
  return { value: toPlain(value), exact: value, diagnostics };
}

function scopeOver(variables: Readonly<Record<string, unknown>>, options: EvaluateOptions): Scope {
  const { functions = {}, host, impure = false } = options;
  const values = new Map<string, Value>();
  return {
    context: { host, impure },
    resolve(node) {
      const { name } = node;
      if (!Object.hasOwn(variables, name) || variables[name] === undefined) {
        const detail = `There is no variable "${name}".${didYouMean(name, Object.keys(variables))}`;
        return error("Unknown variable", detail, node);
      }
      try {
        const value = values.get(name) ?? fromPlain(variables[name]);
        values.set(name, value);
        return { value, used: 0 };
      } catch (thrown) {
        // Not a diagnostic, since `try` would hide the caller's mistake.
        if (!(thrown instanceof ValueError)) throw thrown;
        throw new TypeError(`${name}${formatPath(thrown.path.slice(0, 20))} cannot be used: ${thrown.message}.`);
      }
    },
    findFunction(name) {
      const found = Object.hasOwn(functions, name) ? functions[name] : undefined;
      return typeof found === "function" ? definitionOf(found) : found;
    },
  };
}

const definitionOf = (plain: PlainFunction): FunctionDefinition => ({
  summary: "A function of the caller's.",
  params: [],
  variadic: { name: "arguments", type: Type.dynamic, allowNull: true },
  returns: Type.dynamic,
  run(args) {
    if (!args.every(isWhollyKnown)) return Value.unknown();
    try {
      return fromPlain(plain(...(args.map(toPlain) as never[])));
    } catch (thrown) {
      throw new FunctionError(messageOf(thrown));
    }
  },
});
