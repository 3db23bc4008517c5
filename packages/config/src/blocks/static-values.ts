// Arguments that are read as they are written, or as constants, before anything can be evaluated.
import { type Diagnostic, error, span, warning } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { type Attribute, type Expression, expressionInString, type ReferenceExpression } from "@terrace/parser";
import { convert, Type, type Value, ValueError } from "@terrace/values";
import { collect } from "../report.ts";

/** Converts, or gives undefined if the value doesn't fit. */
export function convertIfFit(value: Value, type: Type): Value | undefined {
  try {
    return convert(value, type);
  } catch (thrown) {
    if (thrown instanceof ValueError) return undefined;
    throw thrown;
  }
}

type Argument = Pick<Attribute, "name" | "expression">;

function constantOf({ name, expression }: Argument, type: Type, problems: Diagnostic[]): Value | undefined {
  const { value, diagnostics } = collect(evaluateExpression(expression), problems);
  if (diagnostics.length > 0) return undefined;
  const converted = convertIfFit(value, type);
  if (converted?.kind === type.kind) return converted;
  problems.push(
    error(
      "Unsuitable value type",
      `"${name}" must be ${type === Type.bool ? "true or false" : "a string"}.`,
      expression,
    ),
  );
  return undefined;
}

export function constantString(argument: Argument | undefined, problems: Diagnostic[]): string | undefined {
  const value = argument && constantOf(argument, Type.string, problems);
  return value?.kind === "string" ? value.value : undefined;
}

export function constantBool(argument: Argument | undefined, problems: Diagnostic[]): boolean | undefined {
  const value = argument && constantOf(argument, Type.bool, problems);
  return value?.kind === "bool" ? value.value : undefined;
}

/** The items of a list that is written out in brackets. */
export function staticList(attribute: Argument | undefined, problems: Diagnostic[]): readonly Expression[] {
  if (!attribute) return [];
  const { name, expression } = attribute;
  if (expression.kind === "tuple") return expression.items;
  problems.push(error("Invalid expression", `"${name}" must be a list that is written out in brackets.`, expression));
  return [];
}

/** The text of a string with nothing to evaluate, or of a bare object key. */
export const plainText = (node: Expression): string | undefined =>
  (node.kind === "literal" || node.kind === "jsonString") && typeof node.value === "string" ? node.value : undefined;

/** Where nothing is evaluated, `null` and `true` are names like any other, as in `provider = null.east`. */
function keywordAsName(node: Expression): Expression {
  const [root, steps] = node.kind === "traversal" ? [node.source, node.steps] : [node, []];
  if (root.kind !== "literal" || typeof root.value === "string") return node;
  return { kind: "reference", ...span(node), name: String(root.value), steps };
}

/** What a JSON string, a bare object key or a string in the style of Terraform 0.11 holds, read as an expression. */
export function unquoted(node: Expression, problems: Diagnostic[]): Expression {
  const value = plainText(node);
  if (value === undefined) return keywordAsName(node);
  if (node.kind === "literal" && node.file.text[node.start] === '"') {
    problems.push(
      warning("Quoted references are deprecated", "This is a name, not a string: remove the quotes.", node),
    );
  }
  const { expression, diagnostics } = expressionInString({ ...node, value });
  return diagnostics.length > 0 ? node : keywordAsName(expression);
}

/** The word that an expression is, such as `all` or `destroy`. */
export function keywordOf(given: Expression, problems: Diagnostic[]): string | undefined {
  const node = unquoted(given, problems);
  return node.kind === "reference" && node.steps.length === 0 ? node.name : undefined;
}

const isLiteral = ({ kind }: Expression): boolean => kind === "literal" || kind === "number";

/** A reference with no splat, and unless `computedKeys`, only literal keys. */
export function staticReference(
  given: Expression,
  problems: Diagnostic[],
  computedKeys = false,
): ReferenceExpression | undefined {
  const node = unquoted(given, problems);
  if (node.kind === "reference") {
    const { steps } = node;
    if (
      steps.every(
        (step) => step.kind === "attribute" || (step.kind === "index" && (computedKeys || isLiteral(step.key))),
      )
    )
      return node;
  }
  const parts = computedKeys ? "names and indexes" : "names and constant indexes";
  problems.push(
    error("Invalid expression", `A plain reference is needed here: ${parts} only, such as aws_instance.web[0].`, given),
  );
  return undefined;
}
