import { type Diagnostic, error, textOf } from "@terrace/diagnostics";
import {
  applyConstraint,
  evaluateExpression,
  findReferences,
  readTypeConstraint,
  type TypeConstraint,
} from "@terrace/evaluator";
import { type BodyShape, type Expression, readBody, staticKey } from "@terrace/parser";
import { formatPath, Type, Value, ValueError } from "@terrace/values";
import type { Condition, Variable } from "../model.ts";
import { collect } from "../report.ts";
import { readConditions } from "./conditions.ts";
import { type Declaration, mergedBody, nameFrom } from "./declaration.ts";
import { MODULE_CALL_NAMES } from "./module-call.ts";
import { constantBool, constantString } from "./static-values.ts";

const SHAPE: BodyShape = {
  attributes: ["type", "default", "description", "sensitive", "ephemeral", "nullable", "const", "deprecated"],
  blocks: { validation: [] },
};

export function readVariable(declaration: Declaration, problems: Diagnostic[]): Variable {
  const { block } = declaration;
  const name = nameFrom(block, 0, "Invalid variable name", problems);
  if (MODULE_CALL_NAMES.includes(name)) {
    problems.push(
      error("Invalid variable name", `"${name}" has its own meaning in a module block.`, block.labelRanges[0]),
    );
  }
  const { attributes, blocks } = collect(readBody(mergedBody(declaration, problems), SHAPE), problems);
  const flag = (argument: string) => constantBool(attributes.get(argument), problems);
  const [type, fallback] = [attributes.get("type")?.expression, attributes.get("default")?.expression];
  const constraint = type ? readType(type, problems) : { type: Type.dynamic };
  const nullable = flag("nullable") ?? true;
  const variable: Variable = {
    name,
    range: block.header,
    constraint,
    typeDeclared: type !== undefined,
    default: fallback && readDefault(fallback, constraint, nullable, problems),
    description: constantString(attributes.get("description"), problems),
    sensitive: flag("sensitive") ?? false,
    ephemeral: flag("ephemeral") ?? false,
    nullable,
    const: flag("const") ?? false,
    deprecated: constantString(attributes.get("deprecated"), problems),
    validations: readConditions(blocks, "validation", problems),
  };
  for (const mark of ["sensitive", "ephemeral"] as const) {
    if (!variable.const || !variable[mark]) continue;
    problems.push(
      error(
        `Const variable cannot be ${mark}`,
        "A const variable's value can be shown and stored in a module's source.",
        block.header,
      ),
    );
  }
  for (const validation of variable.validations) checkSubject(validation, name, problems);
  return variable;
}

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

function readDefault(node: Expression, constraint: TypeConstraint, nullable: boolean, problems: Diagnostic[]): Value {
  const summary = "Invalid default value for variable";
  const { value } = collect(evaluateExpression(node), problems);
  if (value.kind === "null" && !nullable)
    problems.push(error(summary, "With nullable = false, the default cannot be null.", node));
  try {
    return applyConstraint(value, constraint);
  } catch (thrown) {
    problems.push(error(summary, `The default doesn't fit the variable's type: ${misfitOf(thrown, false)}.`, node));
    return Value.unknown();
  }
}

function checkSubject({ condition }: Condition, name: string, problems: Diagnostic[]): void {
  const references = findReferences(condition);
  if (references.length === 0) return;
  if (references.some(({ name: root, steps: [first] }) => root === "var" && first && staticKey(first) === name)) return;
  problems.push(
    error(
      "Invalid variable validation condition",
      `This condition must refer to var.${name}, which it checks.`,
      condition,
    ),
  );
}
