import { convert, formatPath, identical, Type, typesEqual, Value, valueAt } from "@terrace/values";
import { expect, test } from "vitest";
import {
  attributeAt,
  checkConfigured,
  checkTraversal,
  configurablePart,
  defineBlock,
  emptyValue,
  impliedType,
  sensitivePaths,
  specType,
  withoutWriteOnly,
} from "../src/index.ts";
import { block, object } from "./example.js";

test("an empty block has its implied type", () => {
  expect(typesEqual(emptyValue(block).type, impliedType(block))).toBe(true);
});

test("a list of blocks with a dynamic attribute is dynamic, and empty as a tuple", () => {
  const inner = defineBlock({ any: { type: Type.dynamic, optional: true } });
  const outer = defineBlock({}, { list: { nesting: "list", block: inner }, group: { nesting: "group", block: inner } });
  expect(impliedType(outer).attributes.get("list").kind).toBe("dynamic");
  expect(["list", "group"].map((name) => valueAt(emptyValue(outer), [name]).kind)).toEqual(["tuple", "object"]);
});

test("a configuration may leave out nested attributes that are not required", () => {
  const type = specType(block.attributes.get("one"));
  expect(valueAt(convert(Value.object({ port: Value.number(1) }), type), ["zone"]).kind).toBe("null");
  expect(() => convert(Value.object({}), type)).toThrow("port");
});

test("sensitive paths reach into blocks, and stop at a set", () => {
  const value = object({ list: [{}], set: [{}], map: { k: {} }, one: {} });
  expect(sensitivePaths(block, value).map(formatPath)).toEqual([
    ".list[0].token",
    ".map.k.token",
    ".one.token",
    ".secret",
    ".set",
  ]);
});

test("write-only attributes are cleared", () => {
  const value = object({ name: "a", password: "p" });
  expect(identical(withoutWriteOnly(block, value), object({ name: "a" }))).toBe(true);
});

test("computed-only attributes are found and cleared at any depth", () => {
  const value = object({ id: "1", zone: "z", many: [{ id: "2" }], set: [{ port: "1", id: "3" }] });
  expect(checkConfigured(block, value).map(({ path }) => formatPath(path))).toEqual([".id", ".many[0].id", ".set"]);
  expect(identical(configurablePart(block, value), object({ zone: "z", many: [{}], set: [{ port: "1" }] }))).toBe(true);
});

test("a path leads to its attribute", () => {
  expect(attributeAt(block, ["list", 0, "token"]).sensitive).toBe(true);
  expect(attributeAt(block, ["secret", "key"]).sensitive).toBe(true);
  expect(attributeAt(block, ["many", 0])).toBe(block.attributes.get("many"));
  expect(attributeAt(block, ["list", 0])).toBeUndefined();
});

function traverse(keys) {
  const file = { name: "main.tf", text: "" };
  const step = (key, at) => ({
    kind: typeof key === "number" ? "index" : "attribute",
    key,
    range: { file, start: at, end: at },
  });
  return checkTraversal(block, keys.map(step));
}

test.each([
  [["list", 0, "port"], []],
  [["map", "any", "port"], []],
  [["secret", "any"], []],
  [["many", 0, "prot"], [["Unsupported attribute", 2]]],
  [["name", "length"], [["Unsupported attribute", 1]]],
  [["tags", 0], [["Invalid index", 1]]],
  [["set", 0], [["Cannot index a set value", 1]]],
  [["list", "port"], [["Invalid operation", 1]]],
  [[0], [["Invalid index operation", 0]]],
  [["old"], [["Deprecated attribute", 0]]],
])("the traversal %j gives %j", (keys, expected) => {
  expect(traverse(keys).map(({ summary, range }) => [summary, range.start])).toEqual(expected);
});

test("a mistyped attribute gets a suggestion", () => {
  expect(traverse(["nmae"])[0].detail).toContain('Did you mean "name"?');
});
