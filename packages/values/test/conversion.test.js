import { expect, test } from "vitest";
import {
  canConvert,
  convert,
  formatLiteral,
  parseJson,
  Type,
  typeFromJson,
  typeToJson,
  unify,
  Value,
  valueFromJson,
} from "../src/index.ts";

/** Types are in their JSON form, without the quotes. */
const typeOf = (text) => typeFromJson(parseJson(text.replace(/[a-z]+/g, '"$&"')));
const json = (text, type) => valueFromJson(parseJson(text), type && typeOf(type));

test.each([
  ['"1e3"', undefined, "number", "1000", "number"],
  ['"0"', undefined, "bool", "false", "bool"],
  ["1.50", undefined, "string", '"1.5"', "string"],
  ['[1, "a"]', undefined, "[list, dynamic]", '["1", "a"]', "[list, string]"],
  ["[2, 1, 2]", "[list, number]", "[set, dynamic]", "[1, 2]", "[set, number]"],
  ["[]", "[list, number]", "[set, dynamic]", "[]", "[set, number]"],
  ["null", "[list, number]", "[set, dynamic]", "null", "[set, number]"],
  ['[[1], ["a"]]', undefined, "[list, [list, dynamic]]", '[["1"], ["a"]]', "[list, [list, string]]"],
  ['[1, "2"]', undefined, "[tuple, [string, number]]", '["1", 2]', "[tuple, [string, number]]"],
  [
    '{"a": 1, "z": 2}',
    undefined,
    "[object, {a: string, b: bool}, [b]]",
    '{\n  a = "1"\n  b = null\n}',
    "[object, {a: string, b: bool}]",
  ],
])("%s of type %s converts to %s", (text, from, to, literal, type) => {
  const result = convert(json(text, from), typeOf(to));
  expect(formatLiteral(result)).toBe(literal);
  expect(typeToJson(result.type)).toEqual(typeToJson(typeOf(type)));
});

test.each([
  ['"True"', undefined, "bool", "lower case"],
  ["true", undefined, "number", "number required"],
  ["[]", "[list, bool]", "[list, number]", "required"],
  ["[1, []]", undefined, "[list, dynamic]", "same type"],
  ["[1]", undefined, "[tuple, [number, number]]", "length 2"],
  ["{}", undefined, "[object, {a: bool, b: bool}]", '"a" and "b" are required'],
])("%s of type %s does not convert to %s", (text, from, to, message) => {
  expect(() => convert(json(text, from), typeOf(to))).toThrow(message);
});

test("a set whose size is not known becomes an unknown list", () => {
  const set = Value.set(Type.string, [Value.string("a"), Value.unknown(Type.string)]);
  expect(convert(set, Type.list(Type.string)).kind).toBe("unknown");
});

test.each([
  ["number", "string", "string"],
  ["[set, number]", "[list, string]", "[list, string]"],
  ["[list, number]", "[tuple, [string]]", "[list, string]"],
  ["[map, number]", "[object, {a: string}]", "[map, string]"],
  ["[tuple, [number]]", "[tuple, [string]]", "[tuple, [string]]"],
  ["[tuple, [number]]", "[tuple, []]", "[list, number]"],
  ["[object, {a: number}]", "[object, {b: string}]", "[map, string]"],
])("%s and %s unify as %s", (a, b, common) => {
  expect(typeToJson(unify([typeOf(a), typeOf(b)]))).toEqual(typeToJson(typeOf(common)));
});

test.each([
  ["number", "bool"],
  ["[tuple, []]", "[object, {}]"],
  ["[list, string]", "[map, string]"],
])("%s and %s have nothing in common", (a, b) => {
  expect(unify([typeOf(a), typeOf(b)])).toBeUndefined();
  expect(canConvert(typeOf(a), typeOf(b))).toBe(false);
});
