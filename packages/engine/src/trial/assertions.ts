import type { Condition } from "@terrace/config";
import { type Diagnostic, error, hasErrors, textOf } from "@terrace/diagnostics";
import { describeReferences, evaluateExpression, type Scope } from "@terrace/evaluator";
import { type Expression, templateInString } from "@terrace/parser";
import { deepMarks, isMapping, mapChildren, mark, Type, type Value } from "@terrace/values";
import { evaluateAs, textOfMessage } from "../run/conditions.ts";

/** One side of a comparison. The value has its marks. */
export interface Operand {
  readonly text: string;
  /** It is neither a constant nor a reference, so nothing else shows its value. */
  readonly isComputed: boolean;
  readonly value: Value;
}

/** How one `assert` block fared. */
export interface Asserted {
  /** What kept it from being judged, and warnings. */
  readonly diagnostics: readonly Diagnostic[];
  /** Set if it is false. */
  readonly failure?: Diagnostic;
  /** The comparisons that made it false. */
  readonly comparisons?: readonly { readonly operator: string; readonly left: Operand; readonly right: Operand }[];
}

/** `terraform_data` copies its input to its output and loses the marks on the way. */
function withEchoMarked(value: Value): Value {
  const input = isMapping(value) && value.entries.has("triggers_replace") ? value.entries.get("input") : undefined;
  if (!input) return mapChildren(value, withEchoMarked);
  return mapChildren(value, (member, name) => (name === "output" ? mark(member, deepMarks(input)) : member));
}

const forShowing = (scope: Scope): Scope => ({
  ...scope,
  resolve(node) {
    const found = scope.resolve(node);
    return node.name === "terraform_data" && "value" in found
      ? { ...found, value: withEchoMarked(found.value) }
      : found;
  },
});

function falseComparisons(node: Expression, scope: Scope): NonNullable<Asserted["comparisons"]> {
  if (node.kind === "jsonString") return falseComparisons(templateInString(node).expression, scope);
  if (node.kind === "parentheses" || node.kind === "interpolation") return falseComparisons(node.inner, scope);
  if (node.kind !== "binary") return [];
  const { value } = evaluateExpression(node, scope);
  if (value.kind !== "bool" || value.value) return [];
  const { operator, left, right } = node;
  if (operator === "&&" || operator === "||") return [left, right].flatMap((side) => falseComparisons(side, scope));
  const operand = (side: Expression): Operand => ({
    text: textOf(side),
    isComputed: !["literal", "number", "reference"].includes(side.kind),
    value: evaluateExpression(side, scope).value,
  });
  return [{ operator, left: operand(left), right: operand(right) }];
}

export function judgeAssertion({ condition, message }: Condition, scope: Scope): Asserted {
  const shown = forShowing(scope);
  const result = evaluateAs(Type.bool, "Invalid condition result", condition, scope);
  const text = evaluateAs(Type.string, "Invalid error message", message, shown);
  const diagnostics = [...result.diagnostics, ...text.diagnostics];
  if (hasErrors(diagnostics) || (result.value.kind === "bool" && result.value.value)) return { diagnostics };
  const values = describeReferences(condition, shown);
  if (result.value.kind !== "bool") {
    const detail =
      "The condition reads a value that is not known. Either only an apply decides it, and override_during = plan can give it earlier, or a target or an expected failure kept it from being evaluated.";
    return { diagnostics: [...diagnostics, { ...error("Unknown condition value", detail, condition), values }] };
  }
  const failure = { ...error("Test assertion failed", textOfMessage(text.value), condition), values };
  return { diagnostics, failure, comparisons: falseComparisons(condition, shown) };
}
