import { type Expression, type JsonStringExpression, type NumberExpression, templateInString } from "@terrace/parser";
import { Numbers, Value } from "@terrace/values";
import { prepareCall } from "./calls.ts";
import { prepareObject, prepareTuple } from "./collections.ts";
import { prepareConditional } from "./conditional.ts";
import { prepareFor } from "./loops.ts";
import { prepareBinary, prepareUnary } from "./operators.ts";
import { asValueError, type Prepared } from "./run.ts";
import { prepareTemplate, prepareTemplateFor } from "./templates.ts";
import { prepareReference, prepareTraversal } from "./traversal.ts";

const preparedRoots = new WeakMap<Expression, Prepared>();

/** `prepare`, done once for an expression that is evaluated for many instances. */
export function prepareOnce(node: Expression): Prepared {
  let prepared = preparedRoots.get(node);
  if (!prepared) {
    prepared = prepare(node);
    preparedRoots.set(node, prepared);
  }
  return prepared;
}

const constant =
  (value: Value): Prepared =>
  () =>
    value;

/** Does all the work that doesn't depend on a scope. */
export function prepare(node: Expression): Prepared {
  switch (node.kind) {
    case "literal":
      if (typeof node.value === "string") return constant(Value.string(node.value));
      return constant(node.value === null ? Value.null() : Value.bool(node.value));
    case "number":
      return prepareNumber(node);
    case "reference":
      return prepareReference(node, prepare);
    case "traversal":
      return prepareTraversal(node, prepare);
    case "template":
      return prepareTemplate(node, prepare);
    case "templateFor":
      return prepareTemplateFor(node, prepare);
    case "interpolation":
    case "parentheses":
      return prepare(node.inner);
    case "for":
      return prepareFor(node, prepare);
    case "tuple":
      return prepareTuple(node, prepare);
    case "object":
      return prepareObject(node, prepare);
    case "call":
      return prepareCall(node, prepare);
    case "conditional":
      return prepareConditional(node, prepare);
    case "binary":
      return prepareBinary(node, prepare);
    case "unary":
      return prepareUnary(node, prepare);
    case "jsonString":
      return prepareJsonString(node);
    case "invalid":
      return (run) => run.fail("Invalid expression", "This cannot be evaluated until its syntax is right.", node);
  }
}

function prepareNumber(node: NumberExpression): Prepared {
  let reason = "this is not a number";
  try {
    const number = Numbers.parse(node.text);
    if (number) return constant(Value.number(number));
  } catch (thrown) {
    reason = asValueError(thrown).message;
  }
  return (run) => run.fail("Invalid number literal", `The number cannot be used: ${reason}.`, node);
}

/** Where only constants are allowed, a JSON string is plain text. Elsewhere it is a template. */
function prepareJsonString(node: JsonStringExpression): Prepared {
  const text = Value.string(node.value);
  if (!node.value.includes("{")) return constant(text);
  let template: Prepared | undefined;
  return (run) => {
    if (!run.scope) return text;
    template ??= prepareEmbedded(node);
    return template(run);
  };
}

function prepareEmbedded(node: JsonStringExpression): Prepared {
  const { expression, diagnostics } = templateInString(node);
  if (diagnostics.length === 0) return prepare(expression);
  return (run) => {
    run.problems.push(...diagnostics);
    return Value.unknown();
  };
}
