import assert from "node:assert/strict";
import { inspect, isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeValue,
  EPHEMERAL,
  encodeValue,
  fromPlain,
  identical,
  isOpen,
  Marked,
  mapChildren,
  mark,
  markedPaths,
  Numbers,
  openObject,
  SENSITIVE,
  Type,
  toPlain,
  typesEqual,
  UNKNOWN,
  Value,
  ValueError,
} from "../src/index.ts";
import { value } from "./arbitraries.js";

const sent = (one) => decodeValue(structuredClone(JSON.parse(JSON.stringify(encodeValue(one)))));

test("any value crosses to a worker with its type, unknowns and marks", () => {
  fc.assert(
    fc.property(value, fc.infiniteStream(fc.constantFrom(0, 0, 0, 1, 2, 3)), (plain, marks) => {
      const marked = (part) => mark(mapChildren(part, marked), marks.next().value);
      const before = marked(plain);
      const after = sent(before);
      expect([identical(after, before), typesEqual(after.type, before.type)]).toEqual([true, true]);
      for (const kind of [SENSITIVE, EPHEMERAL]) expect(markedPaths(after, kind)).toEqual(markedPaths(before, kind));
    }),
  );
});

test("refinements, precision, infinities and open objects cross too", () => {
  const min = { value: Numbers.parse("0.1"), inclusive: false };
  const values = [
    Value.unknown(Type.string, { notNull: true, prefix: "web-" }),
    Value.unknown(Type.number, { min }),
    Value.unknown(Type.list(Type.bool), { minLength: 1, maxLength: 3 }),
    ...[0.1, -0, Number.NEGATIVE_INFINITY, 2n ** 70n].map(Value.number),
  ];
  for (const one of values) assert.deepEqual(sent(one), one);
  expect(isOpen(sent(openObject([])))).toBe(true);
});

test.each([undefined, {}, { types: [], root: ["list", 0, [], 0] }, { types: [], root: ["number", 0, "1"] }])(
  "%j is no encoded value",
  (data) => expect(() => decodeValue(data)).toThrow(ValueError),
);

test("secrets are equal by their content", () => {
  const contents = () => [
    "a",
    "b",
    1,
    "1",
    null,
    UNKNOWN,
    ["a"],
    { k: "a" },
    { k: new Marked("a") },
    { k: new Marked("b") },
  ];
  for (const [i, a] of contents().entries()) {
    for (const [j, b] of contents().entries()) {
      expect(isDeepStrictEqual(new Marked(a), new Marked(b))).toBe(i === j);
      const matcher = i === j ? expect({ x: new Marked(a) }) : expect({ x: new Marked(a) }).not;
      for (const name of ["toEqual", "toStrictEqual", "toMatchObject"]) matcher[name]({ x: new Marked(b) });
    }
  }
  expect(toPlain(fromPlain(new Marked({ b: 1, a: 2 })))).toEqual(new Marked({ a: 2, b: 1 }));
  expect(new Marked("a")).not.toEqual(new Marked("a", EPHEMERAL));
  expect(new Marked(new Date(1))).not.toEqual(new Marked(new Date(2)));
});

test("a secret is in no log, JSON, clone or failed assertion", () => {
  const [one, other] = [new Marked("hunter2"), new Marked("hunter3")];
  const shown = [inspect(one, { showHidden: true, getters: true }), JSON.stringify(one), inspect(structuredClone(one))];
  for (const fails of [() => assert.deepEqual(one, other), () => expect(one).toEqual(other)]) {
    assert.throws(fails, (thrown) => shown.push(inspect(thrown, { depth: null })) > 0);
  }
  const exact = fromPlain({ user: "root", password: one, keys: new Marked({ hunter2: ["hunter2"] }) });
  shown.push(inspect(exact, { depth: null }), JSON.stringify([...exact.entries]));
  expect(shown.join()).toContain("root");
  expect(shown.join()).not.toContain("hunter");
});
