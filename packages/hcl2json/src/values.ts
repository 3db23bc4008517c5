// An expression as JSON: constants, tuples and objects as themselves, and all else as the text of a template.
import { error, textOf } from "@terrace/diagnostics";
import type { Expression, NumberExpression, UnaryExpression } from "@terrace/parser";
import { type ExactNumber, Numbers, ValueError } from "@terrace/values";
import { sortedRecord } from "./records.ts";
import { describe, isBareKey, isStatic } from "./source.ts";

export const conversionError = (message: string): Error => new Error(`convert to HCL: ${message}`);

export const normalized = (text: string): string => (/[\u0300-\uffff]/.test(text) ? text.normalize() : text);

const wrapped = (node: Expression): string => `\${${textOf(node)}}`;

export function jsonOf(node: Expression): unknown {
  switch (node.kind) {
    case "literal":
      return typeof node.value === "string" ? templateOf(node) : node.value;
    case "number":
      return numberOf(node);
    case "unary":
      return folded(node) ?? wrapped(node);
    case "interpolation":
      return jsonOf(node.inner);
    case "template":
      return templateOf(node);
    case "tuple":
      return node.items.map(jsonOf);
    case "object":
      return sortedRecord(new Map(node.items.map(({ key, value }) => [keyOf(key), jsonOf(value)])));
    default:
      return wrapped(node);
  }
}

export function exactNumber(node: NumberExpression): ExactNumber {
  try {
    return Numbers.parse(node.text) as ExactNumber;
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    throw conversionError(describe(error("Invalid number literal", `It cannot be read: ${thrown.message}.`, node)));
  }
}

function numberOf(node: NumberExpression): number {
  const number = Number(node.text);
  return Number.isFinite(number) ? number : Numbers.toFloat(exactNumber(node));
}

/** The result of `-` or `!` straight before a number or a keyword. */
function folded({ operator, operand }: UnaryExpression): number | boolean | undefined {
  if (operand.kind === "number" && operator === "-") return -numberOf(operand);
  if (operand.kind === "literal" && typeof operand.value === "boolean" && operator === "!") return !operand.value;
  if (operand.kind !== "number" && (operand.kind !== "literal" || typeof operand.value === "string")) return undefined;
  const detail = `"${operator}" needs ${operator === "-" ? "a number" : "true or false"}.`;
  throw conversionError(describe(error("Invalid operand", detail, operand)));
}

const keyOf = (key: Expression): string =>
  isBareKey(key) || (key.kind === "reference" && key.steps.every(isStatic)) ? textOf(key) : templateOf(key);

/** A directive's branch that is only `${null}` has no text. */
const isLoneNull = (node: Expression): boolean =>
  node.kind === "template" &&
  node.parts.length === 1 &&
  node.parts[0]?.kind === "literal" &&
  node.parts[0].value === null;

/** The text that stands for an expression among the parts of a template. */
function templateOf(node: Expression): string {
  switch (node.kind) {
    case "literal":
      return normalized(String(node.value)).replace(/([$%])\{/g, "$1$1{");
    case "number":
      return Numbers.format(exactNumber(node));
    case "interpolation":
      return templateOf(node.inner);
    case "template":
      return node.parts.map(templateOf).join("");
    case "templateFor": {
      if (isLoneNull(node.body))
        throw conversionError(describe(error("Invalid template interpolation value", "Null is no text.", node.body)));
      const names = node.keyName ? `${node.keyName}, ${node.valueName}` : node.valueName;
      return `%{for ${names} in ${textOf(node.collection)}}${templateOf(node.body)}%{endfor}`;
    }
    case "conditional":
      return isLoneNull(node.whenTrue) ? "" : conditionalOf(node);
    default:
      return wrapped(node);
  }
}

/** A chain of conditionals can be of any length, so this does not recurse on it. */
function conditionalOf(first: Expression): string {
  let [opening, closing, last] = ["", "", first];
  for (; last.kind === "conditional"; last = last.whenFalse) {
    opening += `${closing && "%{else}"}%{if ${textOf(last.condition)}}${templateOf(last.whenTrue)}`;
    closing += "%{endif}";
  }
  const otherwise = isLoneNull(last) ? "" : templateOf(last);
  return opening + (otherwise && `%{else}${otherwise}`) + closing;
}
