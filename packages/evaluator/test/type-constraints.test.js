import { stringifyJson, typeToJson } from "@terrace/values";
import { expect, test } from "vitest";
import { applyConstraint, readTypeConstraint } from "../src/index.ts";
import { evaluate, expressionOf, plain } from "./fixtures.js";

const read = (text) => readTypeConstraint(expressionOf(text));
const applied = (type, value) => applyConstraint(evaluate(value).value, read(type).constraint);

test("reads nested types", () => {
  const { constraint, diagnostics } = read("map(tuple([any, set(object({ a = bool }))]))");
  expect(diagnostics).toEqual([]);
  expect(stringifyJson(typeToJson(constraint.type))).toBe(
    '["map",["tuple",["dynamic",["set",["object",{"a":"bool"}]]]]]',
  );
});

test.each([
  "strng",
  "list",
  '"string"',
  "list(string, bool)",
  "optional(string)",
  'object({ "a" = string })',
  "object({ a = bool, a = bool })",
  "object({ a = optional() })",
  "tuple(string)",
])("%s is no type", (text) =>
  expect(read(text).diagnostics.map(({ summary }) => summary)).toEqual(["Invalid type specification"]),
);

test("a default must be a constant of the attribute's type", () => {
  const summaries = read('object({ a = optional(number, "x"), b = optional(number, var.n) })').diagnostics.map(
    ({ summary }) => summary,
  );
  expect(summaries).toEqual(["Invalid default value for optional attribute", "Variables not allowed"]);
});

test("defaults fill absent and null attributes, from the outside in", () => {
  const type =
    "list(object({ tls = optional(object({ port = optional(number, 443) }), {}), note = optional(string) }))";
  const filled = { tls: { port: 443 }, note: null };
  expect(plain(applied(type, '[{}, { tls = null }, { tls = { port = "1" } }, null]'))).toEqual([
    filled,
    filled,
    { ...filled, tls: { port: 1 } },
    null,
  ]);
});

test("defaults keep marks, and make an unknown attribute not null", () => {
  const value = applied('object({ a = optional(string, "x") })', "sensitive({ a = later })");
  expect(value.marks).not.toBe(0);
  expect(value.entries.get("a").refinement).toEqual({ notNull: true });
});
