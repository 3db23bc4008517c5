import { type Diagnostic, error } from "@terrace/diagnostics";
import { findReferences } from "@terrace/evaluator";
import { type BodyShape, readBody, staticKey } from "@terrace/parser";
import type { Condition, Variable } from "../model.ts";
import { collect } from "../report.ts";
import { readConditions } from "./conditions.ts";
import { type Declaration, mergedBody, nameFrom } from "./declaration.ts";
import { MODULE_CALL_NAMES } from "./module-call.ts";
import { constantBool, constantString } from "./static-values.ts";
import { readTyping } from "./typing.ts";

export const SHAPE: BodyShape = {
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
  const variable: Variable = {
    name,
    range: block.header,
    ...readTyping(declaration, problems),
    description: constantString(attributes.get("description"), problems),
    sensitive: flag("sensitive") ?? false,
    ephemeral: flag("ephemeral") ?? false,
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
