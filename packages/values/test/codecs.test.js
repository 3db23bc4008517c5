import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeMsgpack,
  encodeMsgpack,
  identical,
  Numbers,
  parseJson,
  RawJson,
  stringifyJson,
  Type,
  Value,
  ValueError,
  valueFromJson,
  valueToJson,
} from "../src/index.ts";
import { valueToJsonText } from "../src/internal.ts";
import { knownValue, type, value } from "./arbitraries.js";

const hex = (given) => Buffer.from(encodeMsgpack(given, given.type)).toString("hex");

function failsCleanly(decode) {
  try {
    decode();
  } catch (error) {
    expect(error).toBeInstanceOf(ValueError);
  }
}

test("JSON keeps digits and order, and has Go's escapes", () => {
  const text = '{"b":9007199254740993.10,"1":["\\u003c\\u0026\\n"],"__proto__":{}}';
  expect(stringifyJson(parseJson(text))).toBe(text);
  expect(stringifyJson({ a: new RawJson("[1]"), b: undefined }, " ")).toBe('{\n "a": [\n  1\n ]\n}');
});

test("bad JSON is refused with its place", () => {
  expect(() => parseJson('{\n"a": tru}')).toThrow("line 2, column 6");
  expect(() => parseJson("[".repeat(100_000))).toThrow("levels of nesting");
});

test("JSON is read as the platform reads it", () => {
  fc.assert(
    fc.property(fc.json(), (text) => void expect(JSON.parse(stringifyJson(parseJson(text)))).toEqual(JSON.parse(text))),
  );
});

test("values survive JSON", () => {
  fc.assert(
    fc.property(knownValue, (given) =>
      identical(valueFromJson(parseJson(stringifyJson(valueToJson(given, Type.dynamic))), Type.dynamic), given),
    ),
  );
});

test("numbers and unknowns have the form that providers expect", () => {
  const numbers = ["-129", "9007199254740993", "0.5", "0.1"].map((text) => hex(Value.number(Numbers.parse(text))));
  expect(numbers).toEqual(["d1ff7f", "cf0020000000000001", "cb3fe0000000000000", "a3302e31"]);
  expect(hex(Value.unknown(Type.string))).toBe("d40000");
  expect(hex(Value.unknown(Type.string, { notNull: true }))).toBe("c7030c8101c2");
});

test.each([
  [Type.number, { notNull: true, min: { value: Numbers.from(1), inclusive: false } }],
  [Type.number, { max: { value: Numbers.from(9), inclusive: true } }],
  [Type.string, { prefix: "arn:" }],
  [Type.list(Type.bool), { minLength: 1, maxLength: 3 }],
])("refinement %# survives MessagePack", (of, refinement) => {
  expect(decodeMsgpack(encodeMsgpack(Value.unknown(of, refinement), of), of).refinement).toEqual(refinement);
});

test("values survive MessagePack", () => {
  fc.assert(
    fc.property(value, (given) => identical(decodeMsgpack(encodeMsgpack(given, Type.dynamic), Type.dynamic), given)),
  );
});

test("damaged input gives a ValueError and nothing else", () => {
  fc.assert(
    fc.property(fc.uint8Array(), type, (bytes, of) => failsCleanly(() => decodeMsgpack(bytes, of))),
    { numRuns: 500 },
  );
  fc.assert(
    fc.property(fc.json(), fc.nat(30), type, (text, at, of) =>
      failsCleanly(() => valueFromJson(parseJson(text.slice(0, at) + text.slice(at + 1)), of)),
    ),
  );
});

test("a value's JSON text is the same with and without the data in between", () => {
  fc.assert(fc.property(knownValue, (given) => valueToJsonText(given) === stringifyJson(valueToJson(given))));
});
