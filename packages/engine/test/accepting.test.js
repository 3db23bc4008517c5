import { loadConfiguration, loaderFromFiles } from "@terrace/config";
import { inProcessPool } from "@terrace/providers";
import { defineBlock } from "@terrace/schema";
import { describeType, Type } from "@terrace/values";
import { describe, expect, test } from "vitest";
import { validate } from "../src/index.ts";
import { applied, Project, summaries, textAt, thing } from "./project.js";

const text = { type: Type.string, optional: true };
const old = { ...text, deprecated: true };
const BLOCKS = {
  fake_rules: defineBlock({ name: text }, { rule: { nesting: "list", block: defineBlock({ port: text }) } }),
  fake_aging: defineBlock({ name: text, old }, { rule: { nesting: "list", block: defineBlock({ port: text, old }) } }),
  fake_retired: { ...defineBlock({ name: text }), deprecated: true },
};

/** A project whose provider has those types too, for validation only. */
function projectOf(files) {
  const project = new Project(files);
  const { schema } = project.fake;
  const resource = (mode, type) => (BLOCKS[type] ? { version: 0, block: BLOCKS[type] } : schema.resource(mode, type));
  project.fake.schema = { ...schema, resource };
  return project;
}

describe("a wrong reference in a dynamic block's content", () => {
  const rules = (forEach, port) =>
    `variable "v" { type = list(any) };resource "fake_rules" "a" {;dynamic "rule" {;for_each = ${forEach};content { port = ${port} };};};`;

  test.each([
    ['try(var.wrong, "")', "Reference to undeclared input variable"],
    ['true ? "" : each.value', 'Reference to "each" in context without for_each'],
    ["wrong", "Invalid reference"],
    ["fake_rules.a.name", "Self-referential block"],
  ])("counts only once there is an element: %s", async (port, summary) => {
    expect(summaries(await projectOf(rules("[]", port)).validate())).toEqual([]);
    expect(summaries(await projectOf(rules("var.v", port)).validate())).toEqual([]);
    expect(summaries(await projectOf(rules("[1]", port)).validate())).toEqual([summary]);
    const project = Object.assign(projectOf(rules("var.v", port)), { variables: { v: "[1]" } });
    expect(summaries(await project.plan())).toEqual([summary]);
  });

  test("and a right one makes a dependency even with no element", async () => {
    const project = projectOf(rules("[]", "fake_thing.b.id") + thing("b", "input = fake_rules.a.name"));
    expect(summaries(await project.validate())).toEqual([expect.stringMatching(/^Cycle/)]);
  });
});

describe("a deprecated value", () => {
  const MODULE =
    'variable "v" { default = null };output "old" {;value = 1;deprecated = "Gone.";};output "new" { value = 1 }';
  const DECLARED = `module "one" { source = "./m" };module "many" {;source = "./m";for_each = { a = 1 };}
    resource "fake_aging" "a" {};resource "fake_aging" "counted" { count = 1 };resource "fake_retired" "r" {}
    locals {;whole = module.one;both = { m = module.one, r = fake_aging.a };};`;
  async function warningsOf(more) {
    const result = await projectOf({ "main.tf": DECLARED + more, "m/main.tf": MODULE }).validate();
    expect(summaries(result)).toEqual([]);
    return result.diagnostics.map(({ range }) => textAt(range));
  }

  test.each([
    "module.one.old",
    "local.whole.old",
    "local.both.r.old",
    "module.one",
    "fake_aging.a",
    "fake_aging.a.rule[0].old",
    "fake_aging.counted[*].old",
    "fake_retired.r.name",
    "values(module.many)[*].old",
    'lookup(module.one, "old")',
    "jsonencode(module.one)",
    "(true ? module.one : null).old",
  ])("warns where an output is %s", async (value) => {
    expect(await warningsOf(`output "o" { value = ${value} }`)).toEqual([value]);
  });

  test.each([
    ['output "o" { value = [for m in module.many : m.old] }', ["m.old"]],
    ['output "o" { value = [for m in module.many : m.new] }', []],
    ['output "o" { value = [local.whole.new, length(module.one), local.both.r.name] }', []],
    ['locals { part = module.one.old };output "o" { value = local.part }', ["module.one.old"]],
    [thing("t", "for_each = module.many", "input = each.value.old"), ["each.value.old"]],
    [thing("t", "depends_on = [module.one, fake_retired.r]"), []],
    ['module "n" {;source = "./m";v = module.one;}', []],
  ])("in %s", async (blocks, expected) => {
    expect(await warningsOf(blocks)).toEqual(expected);
  });
});

describe("a repeated module", () => {
  const typed = 'output "a" {;type = string;value = 1;};';
  test.each([
    ["count = 2", typed, "module.m", "list"],
    ["count = 0", typed, "module.m[*].a", "list"],
    ["for_each = { k = 1 }", typed, "module.m", "map"],
    ["count = 1", "", "module.m", "list"],
    ["count = 1", `${typed}output "b" { value = 1 }`, "module.m[*].a", "tuple"],
    ["for_each = {}", 'output "a" {;type = list(any);value = [];}', "module.m", "object"],
  ])("with %s and the outputs %j makes %s a %s", async (repetition, outputs, value, kind) => {
    const main = `module "m" {;source = "./m";${repetition};};output "o" { value = ${value} }`;
    const { state } = await applied({ "main.tf": main, "m/main.tf": outputs });
    expect(describeType(state.outputs.get("o").value.type)).toMatch(new RegExp(`^${kind}`));
  });

  test("has its outputs' declared types in validation", async () => {
    const main = 'module "m" {;source = "./m";count = 1;};output "o" { value = module.m[0].a.b }';
    expect(summaries(await new Project({ "main.tf": main, "m/main.tf": typed }).validate())).toEqual([
      "Unsupported attribute",
    ]);
  });
});

test.each([
  [{}, ["No value for required variable"]],
  [{ c: "x" }, ["Invalid value for input variable"]],
  [{ c: "0" }, ["Invalid value for variable"]],
  [{ c: "1" }, []],
])("validation checks a const variable, given %j", async (variables, expected) => {
  const rule = 'validation {;condition = var.c > 0;error_message = "Low.";}';
  const project = new Project(`variable "other" {};variable "c" {;const = true;type = number;${rule};}`);
  expect(summaries(await Object.assign(project, { variables }).validate())).toEqual(expected);
});

test.each([
  ["local.list", ["Invalid for_each argument"]],
  ["var.wrong", ["Reference to undeclared input variable"]],
  ["toset(local.list)", []],
])("the for_each of a provider that nothing uses is checked: %s", async (forEach, expected) => {
  const project = new Project(`locals { list = ["a"] };provider "fake" {;alias = "x";for_each = ${forEach};}`);
  expect(summaries(await project.validate())).toEqual(expected);
});

test("provider_meta for a provider that takes none stops a plan of its resources", async () => {
  const meta = 'terraform {;provider_meta "fake" { a = 1 };};';
  expect(summaries(await new Project(meta + thing("a", "count = 0")).plan())).toEqual([]);
  expect(summaries(await new Project(meta + thing("a")).plan())).toEqual([expect.stringContaining("provider_meta")]);
});

test("validation refuses a flag for a variable that is not declared", async () => {
  const { tree } = await loadConfiguration({
    loader: loaderFromFiles({ "main.tf": 'variable "size" { type = number }' }),
    given: new Map(["size", "szie"].map((name) => [name, { origin: "flag", text: "x" }])),
    workspace: "default",
  });
  const diagnostics = await validate({ tree, workspace: "default", providers: inProcessPool(new Map()) });
  expect(summaries({ diagnostics })).toEqual(["Value for undeclared variable"]);
});
