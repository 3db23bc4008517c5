import { formatResource, parseReference, type Resource } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { findReferences } from "@terrace/evaluator";
import { type Block, type BodyShape, readBody } from "@terrace/parser";
import type { Condition } from "../model.ts";
import { collect } from "../report.ts";

export const SHAPE: BodyShape = { required: ["condition", "error_message"] };

/** Reads the condition blocks of one type. */
export function readConditions(blocks: readonly Block[], type: string, problems: Diagnostic[]): Condition[] {
  return blocks.flatMap((block) => {
    if (block.type !== type) return [];
    const { attributes } = collect(readBody(block.body, SHAPE), problems);
    const [condition, message] = [attributes.get("condition")?.expression, attributes.get("error_message")?.expression];
    if (condition && findReferences(condition).length === 0) {
      problems.push(
        error(`Invalid ${type} expression`, "This condition refers to nothing, so it checks nothing.", condition),
      );
    }
    return condition && message ? { condition, message, range: block.header } : [];
  });
}

/** Reads a resource's conditions of one type. They decide its value, so they cannot refer to it by name. */
export function readResourceConditions(
  owner: Resource,
  blocks: readonly Block[],
  type: "precondition" | "postcondition",
  problems: Diagnostic[],
): Condition[] {
  if (blocks.length === 0) return [];
  const conditions = readConditions(blocks, type, problems);
  for (const expression of conditions.flatMap(({ condition, message }) => [condition, message])) {
    const name = formatResource(owner);
    const namesOwner = findReferences(expression)
      .map(parseReference)
      .some((subject) => "resource" in subject && formatResource(subject.resource) === name);
    if (!namesOwner) continue;
    const advice = type === "postcondition" ? " For the instance that is being checked, write self." : "";
    problems.push(
      error(`Invalid reference in ${type}`, `A ${type} of ${name} cannot refer to ${name}.${advice}`, expression),
    );
  }
  return conditions;
}
