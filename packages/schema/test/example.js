import { mapChildren, parseJson, Type, Value, valueFromJson } from "@terrace/values";
import { defineBlock, emptyValue, impliedType, nestedType } from "../src/index.ts";

const text = (flags) => ({ type: Type.string, ...flags });

const rule = defineBlock({
  port: text({ required: true }),
  id: text({ computed: true }),
  zone: text({ optional: true, computed: true }),
  token: text({ optional: true, sensitive: true }),
});

function nested(nesting, flags) {
  const shape = { nesting, attributes: rule.attributes };
  return { type: nestedType(shape), nested: shape, ...flags };
}

/** A resource with every kind of member. */
export const block = defineBlock(
  {
    id: text({ computed: true }),
    name: text({ optional: true }),
    zone: text({ optional: true, computed: true }),
    old: text({ optional: true, deprecated: true }),
    secret: { type: Type.map(Type.string), optional: true, sensitive: true },
    password: text({ optional: true, writeOnly: true }),
    tags: { type: Type.set(Type.string), optional: true },
    one: nested("single", { optional: true, computed: true }),
    many: nested("list", { optional: true }),
  },
  {
    single: { nesting: "single", block: rule },
    list: { nesting: "list", block: rule },
    set: { nesting: "set", block: rule },
    map: { nesting: "map", block: rule },
  },
);

const withUnknowns = (value) =>
  value.kind === "string" && value.value === "?" ? Value.unknown(value.type) : mapChildren(value, withUnknowns);

/** A value of the block from plain data, where "?" is an unknown string. A `Value` is taken as it is. */
export function object(data) {
  const type = impliedType(block);
  return mapChildren(emptyValue(block), (absent, name) => {
    if (!(name in data)) return absent;
    if (data[name]?.kind) return data[name];
    return withUnknowns(valueFromJson(parseJson(JSON.stringify(data[name])), type.attributes.get(name)));
  });
}

export const unknownMember = (name) => Value.unknown(impliedType(block).attributes.get(name));
