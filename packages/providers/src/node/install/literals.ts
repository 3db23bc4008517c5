import { type Diagnostic, error } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import type { Attribute } from "@terrace/parser";
import { isSequence } from "@terrace/values";

/** The text of an argument in a file that allows no references. Anything else adds to `problems`. */
export function textArgument(attribute: Attribute | undefined, problems: Diagnostic[]): string | undefined {
  if (!attribute) return undefined;
  const { value } = evaluateExpression(attribute.expression);
  if (value.kind === "string") return value.value;
  problems.push(error("Invalid argument", `"${attribute.name}" must be text in quotes.`, attribute.expression));
  return undefined;
}

/** The texts of an argument that is a list. Anything else adds to `problems`. */
export function listArgument(attribute: Attribute | undefined, problems: Diagnostic[]): string[] {
  if (!attribute) return [];
  const { value } = evaluateExpression(attribute.expression);
  const texts = isSequence(value) ? value.items.flatMap((item) => (item.kind === "string" ? item.value : [])) : [];
  if (!isSequence(value) || texts.length < value.items.length) {
    problems.push(error("Invalid argument", `"${attribute.name}" must be a list of texts.`, attribute.expression));
  }
  return texts;
}
