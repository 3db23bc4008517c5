import { expect, test } from "vitest";
import { overlayBodies, parse, readAttributes, readBody, splitBody } from "../src/index.ts";
import { problemsOf, show } from "./printing.js";

const SHAPE = { required: ["name"], attributes: ["size"], blocks: { rule: ["kind"], dynamic: ["type"] } };
const native = (text) => parse(text, "a.tf").body;
const json = (value) => parse(JSON.stringify(value), "a.json").body;
const summarise = ({ attributes, blocks }) => [
  ...[...attributes].map(([name, { expression }]) => `${name}=${show(expression)}`),
  ...blocks.map(({ type, labels }) => `${type} ${labels}`),
];

test("native and JSON bodies read alike", () => {
  const expected = ["name=1", "rule a", "rule a", "rule b"];
  expect(summarise(readBody(native('name = 1\nrule "a" {}\nrule a {}\nrule b {}'), SHAPE))).toEqual(expected);
  expect(summarise(readBody(json({ name: 1, rule: { a: [{}, {}], b: {}, c: null } }), SHAPE))).toEqual(expected);
  expect(summarise(readBody(json([{ name: 1 }, { rule: [{ a: {} }, { a: {}, b: {} }] }]), SHAPE))).toEqual(expected);
});

test("reports all that doesn't fit, with advice", () => {
  const content = readBody(native("sise = 1\nsize {}\nrule {}\nrule a b {}\nconstructor {}"), SHAPE);
  expect(problemsOf(content).sort()).toEqual([
    "a.tf:1 Missing required argument",
    "a.tf:1 Unsupported argument",
    "a.tf:2 Unsupported block type",
    "a.tf:3 Missing kind for rule",
    "a.tf:4 Extraneous label for rule",
    "a.tf:5 Unsupported block type",
  ]);
  expect(content.diagnostics.map(({ detail }) => detail).join()).toContain('Did you mean "size"?');
});

test("reports JSON of the wrong form", () => {
  const summaries = (value) => readBody(json(value), SHAPE).diagnostics.map(({ summary }) => summary);
  expect(summaries({ name: 1, other: 2 })).toEqual(["Extraneous JSON object property"]);
  expect(summaries({ name: 1, rule: {} })).toEqual(["Missing block label"]);
  expect(summaries({ name: 1, rule: { a: "text" } })).toEqual(["Incorrect JSON value type"]);
  expect(summaries([{ name: 1 }, { name: 2 }])).toEqual(["Duplicate argument"]);
});

test.each([[native("name = 1\nother = 2")], [json({ name: 1, other: 2 })]])("a split leaves the rest (%#)", (body) => {
  expect(summarise(readAttributes(splitBody(body, SHAPE).rest))).toEqual(["other=2"]);
});

test("an overlay replaces arguments one by one, and blocks by type", () => {
  const base = native("name = 1\nsize = 1\nrule a {}\ndynamic rule {}\ndynamic other {}");
  const content = readBody(overlayBodies(base, json({ size: 2, rule: { b: {} } })), SHAPE);
  expect(summarise(content)).toEqual(["name=1", "size=2", "dynamic other", "rule b"]);
  expect(content.diagnostics).toEqual([]);
});

test("a block among plain arguments is an error", () => {
  expect(problemsOf(readAttributes(native("a = 1\nb {}")))).toEqual(['a.tf:2 Unexpected "b" block']);
});
