import fc from "fast-check";
import { expect, test } from "vitest";
import {
  admits,
  convert,
  countGraphemes,
  deepMarks,
  equals,
  formatLiteral,
  formatPath,
  graphemes,
  identical,
  isWhollyKnown,
  mark,
  markedPaths,
  markPaths,
  parseJson,
  SENSITIVE,
  Type,
  typesEqual,
  unify,
  unknownAsNull,
  unmarkDeep,
  Value,
  valueFromJson,
} from "../src/index.ts";
import { knownValue, type, value } from "./arbitraries.js";

const json = (text) => valueFromJson(parseJson(text));

test("strings and keys are normalised, and keys are in code point order", () => {
  expect(Value.string("e\u0301").value).toBe("\u00e9");
  expect([...json('{"😀":0,"\uff5e":0,"9":0,"10":0}').entries.keys()]).toEqual(["10", "9", "\uff5e", "😀"]);
});

test("characters are those of Unicode 15.0", () => {
  expect(graphemes("a\r\n🇩🇪🇫🇷")).toEqual(["a", "\r\n", "🇩🇪", "🇫🇷"]);
  expect(countGraphemes("\u0915\u094d\u0937\u093f")).toBe(2);
});

test("a set is in Terraform's order, keeps unknowns apart, and takes its elements' marks", () => {
  expect(formatLiteral(convert(json("[[9],[100],[10],[9]]"), Type.set(Type.dynamic)))).toBe("[[100], [10], [9]]");
  const unknown = Value.unknown(Type.string);
  const set = Value.set(Type.string, [unknown, unknown, mark(Value.string("a"), SENSITIVE)]);
  expect(set.items.map((item) => item.kind)).toEqual(["string", "unknown", "unknown"]);
  expect(set.marks).toBe(SENSITIVE);
});

test("limits hold at construction", () => {
  const grow = (wrap) => () => Array.from({ length: 600 }).reduce(wrap, Value.bool(true));
  expect(grow((inner) => Value.tuple([inner, inner]))).toThrow("20,000,000 values");
  expect(grow((inner) => Value.tuple([inner]))).toThrow("500 levels");
});

test("refinements decide comparisons", () => {
  const arn = Value.unknown(Type.string, { notNull: true, prefix: "arn:" });
  expect(equals(arn, Value.null()).value).toBe(false);
  expect(equals(arn, Value.string("x")).value).toBe(false);
  expect(equals(arn, Value.string("arn:x")).kind).toBe("unknown");
});

test("marks come back from their paths", () => {
  const marked = markPaths(json('{"a":[1,{"b c":2}]}'), [["a", 1, "b c"], ["absent"]], SENSITIVE);
  expect(markedPaths(marked, SENSITIVE).map(formatPath)).toEqual(['.a[1]["b c"]']);
  expect(deepMarks(marked)).toBe(SENSITIVE);
  expect(deepMarks(unmarkDeep(marked))).toBe(0);
});

test("a conversion error has a path, which stops at a marked value", () => {
  const given = json('{"secret":["x"]}');
  const wanted = Type.map(Type.list(Type.number));
  expect(() => convert(given, wanted)).toThrow(
    expect.objectContaining({ path: ["secret", 0], message: "a number is required" }),
  );
  expect(() => convert(mark(given, SENSITIVE), wanted)).toThrow(expect.objectContaining({ path: [] }));
});

test("literals are laid out as fmt would", () => {
  expect(formatLiteral(json('{"g":"${x}","for":1,"o":{"k":[]}}'))).toBe(
    '{\n  "for" = 1\n  g     = "$${x}"\n  o = {\n    k = []\n  }\n}',
  );
});

test("converting to a value's own type gives the value itself", () => {
  fc.assert(fc.property(value, (given) => convert(given, given.type) === given));
});

test("a null converts to what its type unifies with", () => {
  fc.assert(
    fc.property(type, type, (a, b) => {
      const common = unify([a, b]);
      return !common || typesEqual(convert(Value.null(a), common).type, common);
    }),
  );
});

test("an unknown admits the values of its type, and a value equals itself", () => {
  fc.assert(fc.property(knownValue, (given) => admits(Value.unknown(given.type), given) && equals(given, given).value));
});

test("nulling unknowns keeps the type, and changes nothing else", () => {
  fc.assert(
    fc.property(value, (given) => {
      const known = unknownAsNull(given);
      return (
        isWhollyKnown(known) && typesEqual(known.type, given.type) && identical(known, given) === isWhollyKnown(given)
      );
    }),
  );
});

test("of equal keys the last wins, however many there are and in whatever order", () => {
  const keys = fc.array(fc.constantFrom(..."abcdefgh", "", "\u00e9", "e\u0301"), { maxLength: 30, size: "max" });
  fc.assert(
    fc.property(keys, (names) => {
      const { entries } = Value.object(names.map((name, at) => [name, Value.string(`${at}`)]));
      const normal = names.map((name) => name.normalize());
      const expected = [...new Set(normal)].sort().map((name) => [name, `${normal.lastIndexOf(name)}`]);
      expect([...entries].map(([name, { value }]) => [name, value])).toEqual(expected);
    }),
  );
});
