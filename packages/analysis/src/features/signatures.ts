import { findFunction, functionNames, type Parameter } from "@terrace/functions";
import type { FunctionSchema } from "@terrace/schema";
import type { Signature, Span } from "../results.ts";
import type { Setting } from "../syntax/contents.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { briefType } from "../syntax/type-text.ts";

function providerFunctions({ tree, schemas }: Setting): Map<string, FunctionSchema> {
  return new Map(
    [...tree.module.requiredProviders.values()].flatMap(({ name: provider, address }) =>
      Array.from(
        schemas.get(address)?.functions ?? [],
        ([name, one]) => [`provider::${provider}::${name}`, one] as const,
      ),
    ),
  );
}

/** Every function that a module can call. */
export const functionsOf = (setting: Setting): string[] => [...functionNames(), ...providerFunctions(setting).keys()];

/** A function's signature, with the parameter that takes the argument of that index. */
export function signatureOf(setting: Setting, name: string, argument = 0): Signature | undefined {
  const provided = name.startsWith("provider::") ? providerFunctions(setting).get(name) : undefined;
  const definition = provided ? { ...provided, params: provided.parameters } : findFunction(name);
  if (!definition) return undefined;
  const { params, variadic, returns, summary } = definition;
  const written = ({ name, type }: Parameter): string => `${name} ${briefType(type)}`;
  const parameters: Span[] = [];
  let label = `${name}(`;
  for (const text of [...params.map(written), ...(variadic ? [`${written(variadic)}...`] : [])]) {
    if (parameters.length > 0) label += ", ";
    parameters.push({ start: label.length, end: label.length + text.length });
    label += text;
  }
  return {
    label: `${label})${typeof returns === "function" ? "" : ` ${briefType(returns)}`}`,
    documentation: summary || provided?.description || "",
    parameters,
    active: variadic ? Math.min(argument, params.length) : argument,
  };
}

/** The innermost call between whose parentheses the cursor is. */
export function signatureAt(cursor: Cursor): Signature | undefined {
  const { offset, file } = cursor;
  const call = cursor.expressions.findLast(
    (node) =>
      node.kind === "call" && offset > node.nameRange.end && (offset < node.end || file.text[node.end - 1] !== ")"),
  );
  if (call?.kind !== "call") return undefined;
  const isPassed = ({ end }: Span): boolean => end < offset && /^\s*,/.test(file.text.slice(end, offset));
  return signatureOf(cursor, call.name, call.args.filter(isPassed).length);
}
