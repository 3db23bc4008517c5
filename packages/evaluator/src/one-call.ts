import { type Diagnostic, didYouMean, error, messageOf, plainDiagnostic } from "@terrace/diagnostics";
import { type FunctionDefinition, FunctionError, type Host } from "@terrace/functions";
import { type Expression, parseExpression } from "@terrace/parser";
import {
  deepMarks,
  formatPath,
  fromPlain,
  isWhollyKnown,
  JsonNumber,
  Marked,
  type Path,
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
  /** The same with its type and refinements. If it holds a secret it is not enumerable, so no clone or diff has it. */
  readonly exact: Value;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Gives a result its JSON form: `value`, `diagnostics`, and in `unknown` the path of each unknown part, which is null. A
 * number that JSON's readers would round is a string of its digits.
 */
function resultOf(exact: Value, diagnostics: readonly Diagnostic[]): PlainResult {
  const value = toPlain(exact);
  const toJSON = () => {
    const unknown: Path[] = [];
    return { value: jsonOf(value, [], unknown), unknown, diagnostics: diagnostics.map(plainDiagnostic) };
  };
  const result = Object.defineProperty<PlainResult>({ value, exact, diagnostics }, "toJSON", { value: toJSON });
  return deepMarks(exact) === 0 ? result : Object.defineProperty(result, "exact", { enumerable: false });
}

function jsonOf(data: PlainData, path: Path, unknown: Path[]): unknown {
  if (data === UNKNOWN) unknown.push(path);
  if (data === UNKNOWN || data === null) return null;
  if (typeof data === "bigint" || data === Infinity || data === -Infinity) return String(data);
  if (typeof data !== "object") return data;
  if (data instanceof JsonNumber) return data.text;
  if (data instanceof Marked) return data.toJSON();
  if (Array.isArray(data)) return data.map((item, index) => jsonOf(item, [...path, index], unknown));
  return Object.fromEntries(Object.entries(data).map(([key, part]) => [key, jsonOf(part, [...path, key], unknown)]));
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
  if (parsed?.diagnostics.length) return resultOf(Value.unknown(), parsed.diagnostics);
  const expression = parsed?.expression ?? (source as Expression);
  const { value, diagnostics } = evaluateExpression(expression, scopeOver(variables, options));
  return resultOf(value, diagnostics);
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
