import { type Diagnostic, error } from "@terrace/diagnostics";
import { type BodyShape, readBody } from "@terrace/parser";
import type { Module, Output } from "../model.ts";
import { collect } from "../report.ts";
import { readConditions } from "./conditions.ts";
import { type Declaration, mergedBody, nameFrom } from "./declaration.ts";
import { readDependsOn } from "./meta-arguments.ts";
import { constantBool, constantString } from "./static-values.ts";
import { readType } from "./typing.ts";

export const SHAPE: BodyShape = {
  required: ["value"],
  attributes: ["type", "description", "sensitive", "ephemeral", "deprecated", "depends_on"],
  blocks: { precondition: [] },
};

export function readOutput(declaration: Declaration, problems: Diagnostic[]): Output {
  const { block } = declaration;
  const { attributes, blocks } = collect(readBody(mergedBody(declaration, problems), SHAPE), problems);
  const type = attributes.get("type")?.expression;
  return {
    name: nameFrom(block, 0, "Invalid output name", problems),
    range: block.header,
    expression: attributes.get("value")?.expression ?? { kind: "invalid", ...block.header },
    constraint: type && readType(type, problems),
    description: constantString(attributes.get("description"), problems),
    sensitive: constantBool(attributes.get("sensitive"), problems) ?? false,
    ephemeral: constantBool(attributes.get("ephemeral"), problems) ?? false,
    deprecated: constantString(attributes.get("deprecated"), problems),
    dependsOn: readDependsOn(attributes, problems),
    preconditions: readConditions(blocks, "precondition", problems),
  };
}

/** What is wrong only when a module is the root. It doesn't stop `init`, so loading leaves it out. */
export function checkRootOutputs(module: Module): Diagnostic[] {
  const problems: Diagnostic[] = [];
  for (const { ephemeral, deprecated, range } of module.outputs.values()) {
    if (ephemeral)
      problems.push(
        error("Ephemeral output not allowed", "The root module's outputs are stored, so none can be ephemeral.", range),
      );
    if (deprecated !== undefined)
      problems.push(
        error("Root module output deprecated", "Only a module that is called can deprecate an output.", range),
      );
  }
  return problems;
}
