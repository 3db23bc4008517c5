import { hasDynamic, mapChildren, Value } from "@terrace/values";
import { absentBlocks, impliedType } from "./implied-type.ts";
import type { BlockSchema, NestedBlock } from "./schema.ts";
import { mapObjects } from "./shape.ts";

/** Stands for unknown blocks: one block whose attributes are all unknown. */
function placeholder(nested: NestedBlock): Value {
  const { nesting, block } = nested;
  if (nesting === "map") return absentBlocks(nested);
  const object = Value.object([
    ...Array.from(block.attributes, ([name, { type }]): [string, Value] => [name, Value.unknown(type)]),
    ...Array.from(block.blocks, ([name, inner]): [string, Value] => [name, placeholder(inner)]),
  ]);
  return nesting === "list" || nesting === "set" ? Value[nesting](impliedType(block), [object]) : object;
}

function normalizeBlocks(nested: NestedBlock, value: Value): Value {
  // The legacy SDK has neither maps of blocks nor dynamic types.
  if (nested.nesting === "map" || hasDynamic(impliedType(nested.block))) return value;
  if (value.kind === "unknown") return placeholder(nested);
  if (value.kind === "null") return absentBlocks(nested);
  return mapObjects(nested.nesting, value, (object) => normalizeLegacy(nested.block, object));
}

/**
 * Repairs the nested blocks in what the legacy SDK reads: null becomes empty, and unknown becomes a block of unknowns.
 * Never use it on a plan. The SDK plans computed blocks as unknown, and would take a placeholder for a block to create.
 */
export function normalizeLegacy(block: BlockSchema, value: Value): Value {
  if (block.blocks.size === 0) return value;
  return mapChildren(value, (member, name) => {
    const nested = block.blocks.get(String(name));
    return nested ? normalizeBlocks(nested, member) : member;
  });
}
