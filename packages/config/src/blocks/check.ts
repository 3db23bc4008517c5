import { type Diagnostic, error } from "@terrace/diagnostics";
import { type Block, type BodyShape, readBody, splitBody } from "@terrace/parser";
import type { Check, ResourceBlock, Settings } from "../model.ts";
import { collect } from "../report.ts";
import { readConditions } from "./conditions.ts";
import { nameFrom, onlyBlock } from "./declaration.ts";
import { readResource } from "./resource.ts";

export const SHAPE: BodyShape = { blocks: { assert: [], data: ["type", "name"] } };
const NOT_IN_NESTED_DATA: BodyShape = { attributes: ["count", "for_each"], blocks: { lifecycle: [] } };

export function readCheck(
  block: Block,
  settings: Settings,
  problems: Diagnostic[],
): { check: Check; data: ResourceBlock | undefined } {
  const name = nameFrom(block, 0, "Invalid check block name", problems);
  const { blocks } = collect(readBody(block.body, SHAPE), problems);
  if (!blocks.some(({ type }) => type === "assert"))
    problems.push(error("Zero assert blocks", "A check needs at least one assert block.", block.header));
  const check = { name, range: block.header, asserts: readConditions(blocks, "assert", problems) };
  const data = onlyBlock(blocks, "data", problems);
  if (!data) return { check, data };
  const refused = splitBody(data.body, NOT_IN_NESTED_DATA);
  for (const { name: argument, nameRange } of refused.attributes.values()) {
    problems.push(
      error(`Invalid "${argument}" attribute`, "A check's data source has exactly one instance.", nameRange),
    );
  }
  for (const { header } of refused.blocks)
    problems.push(error("Invalid lifecycle block", "A check's data source has no lifecycle block.", header));
  return { check, data: { ...readResource({ block: data, overrides: [] }, settings, problems), check: name } };
}
