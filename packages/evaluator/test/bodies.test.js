import { error, placeOf, textOf } from "@terrace/diagnostics";
import { parse } from "@terrace/parser";
import { defineBlock, impliedType, nestedType } from "@terrace/schema";
import { markedPaths, SENSITIVE, Type, typesEqual } from "@terrace/values";
import { expect, test } from "vitest";
import { analyseBody, evaluateBody, evaluateBodyWithoutSchema, rangeInBody } from "../src/index.ts";
import { outcome, scopeOf } from "./fixtures.js";

const port = { type: Type.number, optional: true };
const leaf = defineBlock({ port });
const nested = { nesting: "list", attributes: new Map([["port", port]]) };
const SCHEMA = defineBlock(
  {
    tags: { type: Type.map(Type.string), optional: true },
    legacy: { type: Type.set(Type.object({ port: Type.number, note: Type.string })), optional: true },
    inline: { type: nestedType(nested), nested, optional: true },
  },
  {
    rule: {
      nesting: "list",
      maxItems: 3,
      block: defineBlock({ port: { type: Type.number, required: true } }, { to: { nesting: "set", block: leaf } }),
    },
    one: { nesting: "single", block: leaf },
    named: { nesting: "map", block: leaf },
  },
);
const EMPTY = { tags: null, legacy: null, inline: null, rule: [], one: null, named: {} };

const bodyOf = (text, name = "a.tf") => parse(text, name).body;
const evaluated = (text, name) => evaluateBody(bodyOf(text, name), SCHEMA, scopeOf());
const dynamic = (type, forEach, content, more = "") =>
  `dynamic "${type}" {\nfor_each = ${forEach}\n${more}\ncontent {\n${content}\n}\n}\n`;

test.each([
  ["", {}],
  ["tags = { a = 1 }\ninline = [{}]", { tags: { a: "1" }, inline: [{ port: null }] }],
  ['one { port = "1" }\nnamed "k" {}', { one: { port: 1 }, named: { k: { port: null } } }],
  ["legacy { port = 1 }", { legacy: [{ port: 1, note: null }] }],
  ["legacy = []", { legacy: [] }],
  [dynamic("legacy", "[]", "port = 1"), { legacy: null }],
  [
    `rule { port = 0 }\n${dynamic("rule", "[5, 6]", "port = rule.key + rule.value")}`,
    { rule: [0, 5, 7].map((port) => ({ port, to: [] })) },
  ],
  [
    dynamic("rule", "[[2, 1]]", `port = 0\n${dynamic("to", "r.value", "port = to.value + r.key")}`, "iterator = r"),
    { rule: [{ port: 0, to: [{ port: 1 }, { port: 2 }] }] },
  ],
  [dynamic("named", "{ k = 1 }", "port = named.value", "labels = [named.key]"), { named: { k: { port: 1 } } }],
  [`rule { port = 0 }\n${dynamic("rule", "list", "port = 1")}`, { rule: "?" }],
])("%j", (text, expected) => {
  const result = evaluated(text);
  expect(outcome(result)).toEqual({ ...EMPTY, ...expected });
  expect(typesEqual(result.value.type, impliedType(SCHEMA))).toBe(true);
});

test("JSON has dynamic blocks too", () => {
  const json = { legacy: [], dynamic: { rule: { for_each: [4], iterator: "r", content: { port: "${r.value}" } } } };
  expect(outcome(evaluated(JSON.stringify(json), "a.json"))).toEqual({
    ...EMPTY,
    legacy: [],
    rule: [{ port: 4, to: [] }],
  });
});

test.each([
  [
    "tags = 1\nrule {}\ncolour = 1",
    ["3 Unsupported argument", "1 Incorrect attribute value type", "2 Missing required argument"],
  ],
  ["one {}\none {}", ["2 Duplicate one block"]],
  ["named k {}\nnamed k {}", ["2 Duplicate named block"]],
  ["legacy {}\nlegacy = []", ["2 Unsupported argument"]],
  [dynamic("rule", "[1, 2, 3, 4]", "port = 1"), ["1 Too many rule blocks"]],
  [dynamic("rule", "null", "port = 1"), ["2 Invalid dynamic for_each value"]],
  [dynamic("rules", "[]", ""), ["1 Unsupported block type"]],
  ['dynamic "one" { for_each = [] }', ["1 Missing dynamic content block"]],
])("%j is refused", (text, problems) => {
  expect(evaluated(text).diagnostics.map(({ range, summary }) => `${placeOf(range).slice(5)} ${summary}`)).toEqual(
    problems,
  );
});

test("a least number of blocks waits for an unknown for_each", () => {
  const schema = defineBlock({}, { rule: { nesting: "list", minItems: 1, block: leaf } });
  const results = ["", dynamic("rule", "[]", ""), dynamic("rule", "list", "")].map((text) =>
    outcome(evaluateBody(bodyOf(text), schema, scopeOf())),
  );
  expect(results).toEqual([
    { errors: ["Insufficient rule blocks"] },
    { errors: ["Insufficient rule blocks"] },
    { rule: "?" },
  ]);
});

test("a sensitive for_each marks the arguments of its blocks, and stays out of errors", () => {
  expect(markedPaths(evaluated(dynamic("rule", "secrets", "port = 1")).value, SENSITIVE)).toEqual([
    ["rule", 0, "port"],
  ]);
  const { diagnostics } = evaluated(dynamic("rule", "secrets", "port = rule.value"));
  expect(diagnostics).toHaveLength(1);
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});

test("without a schema, blocks become tuples", () => {
  const body = bodyOf(`a = text\nb { c = 1 }\n${dynamic("b", "[2]", "c = b.value")}`);
  expect(outcome(evaluateBodyWithoutSchema(body, scopeOf()))).toEqual({ a: "eighty", b: [{ c: 1 }, { c: 2 }] });
});

test("analysis sees inside blocks that are never generated, and leaves out iterators", () => {
  const { expressions, diagnostics } = analyseBody(
    bodyOf(dynamic("rule", "rule.x", "port = rule.value + var.n\nwrong = 1")),
    SCHEMA,
  );
  expect(expressions.map(({ path, references }) => `${path.join(".")}: ${references.map(textOf)}`)).toEqual([
    "rule.for_each: rule.x",
    "rule.port: var.n",
  ]);
  expect(expressions.map(({ generatedBy }) => generatedBy && textOf(generatedBy))).toEqual([undefined, "rule.x"]);
  expect(diagnostics).toEqual([]);
});

test("analysis finds the for_each of a dynamic block that the schema lacks, and nothing inside it", () => {
  const { expressions } = analyseBody(bodyOf(dynamic("rule", "[]", dynamic("wrong", "var.a", "b = var.b"))), SCHEMA);
  expect(expressions.flatMap(({ references }) => references.map(textOf))).toEqual(["var.a"]);
});

test.each([
  ["[]", "wrong = 1", []],
  ["[1]", "port = 1\nwrong = 1", ["Unsupported argument"]],
  ["list", "wrong = 1", ["Unsupported argument", "Missing required argument"]],
  ["list", "port = nothing(1)", []],
  ["list", "port = 1\nto { wrong = 1 }", ["Unsupported argument"]],
  ["list", `port = 1\n${dynamic("to", "[]", "wrong = 1")}`, []],
  ["list", `port = 1\n${dynamic("to", "rule.value", "wrong = 1")}`, ["Unsupported argument"]],
])("content for each of %s is compared with the schema unless there is none: %j", (forEach, content, errors) => {
  expect(evaluated(dynamic("rule", forEach, content)).diagnostics.map(({ summary }) => summary)).toEqual(errors);
});

test.each([
  ["[]", 0],
  ["list", 0],
  ["[1, 2]", 1],
])("the scope's errors in content count for each of %s: %d", (forEach, count) => {
  const scope = { ...scopeOf(), checkContent: (node) => [error("Latent", textOf(node), node)] };
  const { diagnostics } = evaluateBody(bodyOf(dynamic("rule", forEach, "port = 1")), SCHEMA, scope);
  expect(diagnostics.map(({ detail }) => detail)).toEqual(Array(count).fill(forEach));
});

test("a path leads to the nearest thing that is written", () => {
  const body = bodyOf(`tags = { a = "x" }\nrule { port = 1 }\nrule { port = 2 }\n${dynamic("one", "[1]", "port = 3")}`);
  const found = [["tags", "a"], ["tags", "b"], ["rule", 1, "port"], ["rule", 1, "to"], ["one", "port"], ["legacy"]].map(
    (path) => rangeInBody(body, SCHEMA, path),
  );
  expect(found.map((range) => range && textOf(range))).toEqual([
    '"x"',
    '{ a = "x" }',
    "2",
    "rule",
    undefined,
    undefined,
  ]);
});
