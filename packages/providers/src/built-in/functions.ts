import { type Diagnostic, positionAt } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { parse, readAttributes } from "@terrace/parser";
import type { FunctionSchema } from "@terrace/schema";
import { formatLiteral, isMapping, isWhollyKnown, Type, unmarkDeep, Value } from "@terrace/values";
import type { FunctionResult } from "../provider.ts";

const refuse = (text: string): FunctionResult => ({ value: Value.null(), error: { text, argument: 0 } });

function encodeVariables(value: Value): FunctionResult {
  if (!isMapping(value)) return refuse("it must be an object, whose attributes become the variables");
  if (![...value.entries.keys()].every((name) => /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name))) {
    return refuse("each attribute's name must be a valid variable name");
  }
  const betweenBraces = formatLiteral(value).split("\n").slice(1, -1);
  return { value: Value.string(betweenBraces.map((line) => `${line.slice(2)}\n`).join("")) };
}

function decodeVariables(text: Value): FunctionResult {
  if (text.kind !== "string") return refuse("it must be a string");
  const parsed = parse(text.value, "argument.tfvars");
  const read = readAttributes(parsed.body);
  const problems: Diagnostic[] = [...parsed.diagnostics, ...read.diagnostics];
  const entries = Array.from(read.attributes.values(), ({ name, expression }): [string, Value] => {
    const { value, diagnostics } = evaluateExpression(expression);
    problems.push(...diagnostics);
    return [name, value];
  });
  const [problem] = problems;
  if (!problem) return { value: Value.object(entries) };
  // The text may be a secret, and a diagnostic may quote it.
  const line = problem.range && positionAt(problem.range.file, problem.range.start).line;
  return refuse(
    `it is not a valid variables file, with only names and constant values${line ? ` (see line ${line})` : ""}`,
  );
}

const signature = (summary: string, name: string, type: Type, returns: Type): FunctionSchema => ({
  summary,
  parameters: [{ name, type, allowNull: false, allowUnknown: false }],
  returns,
});

export const functionSchemas = (): ReadonlyMap<string, FunctionSchema> =>
  new Map([
    ["decode_tfvars", signature("Reads the text of a variables file as an object.", "src", Type.string, Type.dynamic)],
    ["encode_expr", signature("Writes a value as an expression.", "value", Type.dynamic, Type.string)],
    ["encode_tfvars", signature("Writes an object as a variables file.", "value", Type.dynamic, Type.string)],
  ]);

export function callBuiltInFunction(name: string, args: readonly Value[]): FunctionResult {
  const argument = unmarkDeep(args[0] ?? Value.null());
  if (!isWhollyKnown(argument)) return { value: Value.unknown(name === "decode_tfvars" ? Type.dynamic : Type.string) };
  if (name === "decode_tfvars") return decodeVariables(argument);
  if (name === "encode_tfvars") return encodeVariables(argument);
  if (name === "encode_expr") return { value: Value.string(formatLiteral(argument)) };
  return { value: Value.null(), error: { text: `the built-in provider has no function named "${name}"` } };
}
