// The `type`, `default` and `nullable` of a variable, which must fit one another.
import { type Diagnostic, error, type Range, textOf } from "@terrace/diagnostics";
import { applyConstraint, evaluateExpression, readTypeConstraint, type TypeConstraint } from "@terrace/evaluator";
import { type Block, type BodyShape, type Expression, splitBody } from "@terrace/parser";
import { formatPath, Type, Value, ValueError } from "@terrace/values";
import type { Variable } from "../model.ts";
import { collect } from "../report.ts";
import type { Declaration } from "./declaration.ts";
import { constantBool } from "./static-values.ts";

const SHAPE: BodyShape = { attributes: ["type", "default", "nullable"] };
const INVALID_DEFAULT = "Invalid default value for variable";

/** Reads the `type` of a variable or an output. */
export function readType(node: Expression, problems: Diagnostic[]): TypeConstraint {
  if (node.kind === "literal" && typeof node.value === "string") {
    const modern = node.value === "list" || node.value === "map" ? `${node.value}(string)` : "string";
    problems.push(
      error("Invalid quoted type constraints", `A type is written without quotes, as in type = ${modern}.`, node),
    );
    return { type: Type.dynamic };
  }
  // These two alone may leave out the element type.
  const word = node.kind === "jsonString" ? node.value : textOf(node);
  if (word === "list" || word === "map") return { type: Type[word](Type.dynamic) };
  return collect(readTypeConstraint(node), problems).constraint;
}

/** Why a value doesn't fit a type. The path is left out when its keys may be secret. */
export function misfitOf(thrown: unknown, secret: boolean): string {
  if (!(thrown instanceof ValueError)) throw thrown;
  return thrown.path.length === 0 || secret ? thrown.message : `at ${formatPath(thrown.path)}, ${thrown.message}`;
}

/** The default in the variable's type; unknown after an error. */
function fitted(
  value: Value,
  constraint: TypeConstraint | undefined,
  nullable: boolean | undefined,
  place: Range,
  problems: Diagnostic[],
): Value {
  try {
    if (value.kind !== "null" || nullable !== false) return constraint ? applyConstraint(value, constraint) : value;
    problems.push(error(INVALID_DEFAULT, "With nullable = false, the default cannot be null.", place));
  } catch (thrown) {
    const detail = `The default doesn't fit the variable's type: ${misfitOf(thrown, false)}.`;
    problems.push(error(INVALID_DEFAULT, detail, place));
  }
  return Value.unknown();
}

/** What one block sets, which must make sense by itself. */
function readOwn({ body }: Block, problems: Diagnostic[]) {
  const { attributes } = splitBody(body, SHAPE);
  const [type, written] = [attributes.get("type")?.expression, attributes.get("default")?.expression];
  const constraint = type && readType(type, problems);
  const nullable = constantBool(attributes.get("nullable"), problems);
  const fallback =
    written && fitted(collect(evaluateExpression(written), problems).value, constraint, nullable, written, problems);
  return { constraint, nullable, fallback };
}

/**
 * Applies a variable's overrides one by one. The default is converted at each step, so `1` under `type = string` is still
 * "1" after an override to `any`. As in Terraform and OpenTofu, the defaults of `optional` attributes stay those of the
 * first block.
 */
export function readTyping(
  { block, overrides }: Declaration,
  problems: Diagnostic[],
): Pick<Variable, "constraint" | "typeDeclared" | "default" | "nullable"> {
  let { constraint, nullable, fallback } = readOwn(block, problems);
  const defaults = constraint?.defaults;
  for (const override of overrides) {
    const own = readOwn(override, problems);
    if (own.constraint) constraint = { type: own.constraint.type, defaults };
    nullable = own.nullable ?? nullable;
    fallback = own.fallback ?? fallback;
    fallback &&= fitted(fallback, constraint, nullable, override.header, problems);
  }
  return {
    constraint: constraint ?? { type: Type.dynamic },
    typeDeclared: constraint !== undefined,
    default: fallback,
    nullable: nullable ?? true,
  };
}
