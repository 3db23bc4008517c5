import { type Diagnostic, error } from "@terrace/diagnostics";
import { findReferences } from "@terrace/evaluator";
import { type Block, type BodyShape, readBody } from "@terrace/parser";
import type { Condition } from "../model.ts";
import { collect } from "../report.ts";

const SHAPE: BodyShape = { required: ["condition", "error_message"] };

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
