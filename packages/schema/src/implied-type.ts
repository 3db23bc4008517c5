import { hasDynamic, Type, Value } from "@terrace/values";
import type { AttributeSchema, BlockSchema, NestedAttributes, NestedBlock, Nesting } from "./schema.ts";
import { cached } from "./shape.ts";

const collect = (nesting: Nesting, element: Type): Type =>
  nesting === "single" || nesting === "group" ? element : Type[nesting](element);

const mapValues = <From, To>(map: ReadonlyMap<string, From>, convert: (from: From) => To): [string, To][] =>
  Array.from(map, ([name, from]) => [name, convert(from)]);

/** The type of a nested block's value. Blocks that may differ in type form a tuple or an object, so it is dynamic. */
export function nestedBlockType({ nesting, block }: NestedBlock): Type {
  const element = impliedType(block);
  return (nesting === "list" || nesting === "map") && hasDynamic(element) ? Type.dynamic : collect(nesting, element);
}

/** The object type of a block's values. */
export const impliedType: (block: BlockSchema) => Type = cached((block) =>
  Type.object([...mapValues(block.attributes, ({ type }) => type), ...mapValues(block.blocks, nestedBlockType)]),
);

/** The `type` that belongs to an attribute with these nested attributes. */
export const nestedType = ({ nesting, attributes }: NestedAttributes): Type =>
  collect(nesting, Type.object(mapValues(attributes, ({ type }) => type)));

const nestedSpecType: (nested: NestedAttributes) => Type = cached(({ nesting, attributes }) => {
  const optional = [...attributes].filter(([, inner]) => inner.optional || inner.computed).map(([name]) => name);
  return collect(nesting, Type.object(mapValues(attributes, specType), new Set(optional)));
});

/** What a configured value converts to: its type, in which nested attributes that are not required may be left out. */
export const specType = (attribute: AttributeSchema): Type =>
  attribute.nested ? nestedSpecType(attribute.nested) : attribute.type;

/** The value of a nested block type when no such block is written. */
export function absentBlocks({ nesting, block }: NestedBlock): Value {
  const element = impliedType(block);
  switch (nesting) {
    case "single":
      return Value.null(element);
    case "group":
      return emptyValue(block);
    case "set":
      return Value.set(element, []);
    case "list":
      return hasDynamic(element) ? Value.tuple([]) : Value.list(element, []);
    case "map":
      return hasDynamic(element) ? Value.object([]) : Value.map(element, []);
  }
}

/** The value of a block with nothing in it. */
export const emptyValue: (block: BlockSchema) => Value = cached((block) =>
  Value.object([
    ...mapValues(block.attributes, ({ type }) => Value.null(type)),
    ...mapValues(block.blocks, absentBlocks),
  ]),
);
