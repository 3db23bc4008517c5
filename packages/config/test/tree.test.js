import { formatProviderConfig } from "@terrace/addrs";
import { textOf } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { parseExpression } from "@terrace/parser";
import { Value } from "@terrace/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { modulesOf, providerRequirements, resolveProvider, staticScope } from "../src/index.ts";
import { treeOf } from "./loading.js";

const call = (name, source, more = "") => `module "${name}" {;source = ${source};${more};}`;
const placesOf = (tree) =>
  modulesOf(tree)
    .slice(1)
    .map(({ path, directory }) => `${path.join(".")}=${directory}`);
const LEAVES = { "small/main.tf": "", "large/main.tf": "" };

describe("sources", () => {
  test("flow down through arguments, separately for each call, and need only what they use", async () => {
    const { tree, errors } = await treeOf(
      {
        ...LEAVES,
        "main.tf": `variable "size" {};variable "unused" {};locals { size = true ? lower(var.size) : var.unused };${call("a", '"./wrap"', "size = local.size;note = a_b.c.id")};${call("b", '"${path.module}/wrap"', "count = 2;note = count.index")}`,
        "wrap/main.tf": `variable "size" { default = "small" };variable "note" {};${call("inner", '"../${var.size}"', "version = null")}`,
      },
      { size: "LARGE" },
    );
    expect(errors).toEqual([]);
    expect(placesOf(tree)).toEqual(["a=wrap", "b=wrap", "a.inner=large", "b.inner=small"]);
    expect(tree.children.get("a").module).toBe(tree.children.get("b").module);
  });

  test.each([
    ['"./${a_b.c.id}"', "Invalid module source", "a_b.c.id"],
    ['"./${each.key}"', "Invalid module source", "each.key"],
    ['"./${local.early}/${local.late}"', "Unknown module source", "local.late"],
    ["null", "Invalid module source", "null"],
    ["[]", "Invalid module source", "[]"],
    ['"./${var.secret}"', "Invalid module source", '"./${var.secret}"'],
    ['"./${var.unset}"', "No value for required variable", 'variable "unset"'],
    ["local.loop", "Cycle", "local.loop"],
    ["local.gone", "Reference to undeclared local value", "local.gone"],
    ['"small"', "Invalid module source address", '"small"'],
    ['"./small";version = "1.0"', "Invalid module version", '"1.0"'],
    ['"a/b/c";version = "newest"', "Invalid version constraint", '"newest"'],
    ['"a/b/c";version = "~> ${local.late}"', "Unknown module version", "local.late"],
  ])("%s is refused", async (source, summary, place) => {
    const declarations =
      'variable "secret" { sensitive = true };variable "unset" {};locals {;early = "x";late = a_b.c.id;loop = "${local.loop}!";}';
    const { diagnostics } = await treeOf(
      { ...LEAVES, "main.tf": `${declarations};${call("m", source)}` },
      { secret: "hunter2" },
    );
    expect(diagnostics.map((problem) => [problem.summary, textOf(problem.range)])).toEqual([[summary, place]]);
    expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
  });

  test("a value that its rule refuses fetches nothing", async () => {
    const variable =
      'variable "size" {;validation {;condition = var.size != "large";error_message = "Not ${var.size}.";};}';
    const { tree, diagnostics } = await treeOf(
      { ...LEAVES, "main.tf": `${variable};${call("a", '"./${var.size}"')};${call("b", '"./${var.size}"')}` },
      { size: "large" },
    );
    expect(diagnostics).toMatchObject([{ detail: expect.stringContaining("Not large.") }]);
    expect(placesOf(tree)).toEqual([]);
  });

  test("may hang on a long chain of locals", async () => {
    const chain = Array.from({ length: 20_000 }, (_, index) => `l${index} = local.l${index + 1}`).join(";");
    const { tree } = await treeOf({
      ...LEAVES,
      "main.tf": `locals {;${chain};l20000 = "./small";};${call("m", "local.l0")}`,
    });
    expect(placesOf(tree)).toEqual(["m=small"]);
  });

  test("a recursion may end, and one that doesn't is one error even if it branches", async () => {
    const step = `variable "n" {};${call("next", 'var.n > 1 ? "./" : "../end"', "n = var.n - 1")}`;
    const ended = await treeOf({
      "main.tf": call("m", '"./step"', "n = 2"),
      "step/main.tf": step,
      "end/main.tf": 'variable "n" {}',
    });
    expect(placesOf(ended.tree)).toEqual(["m=step", "m.next=step", "m.next.next=end"]);
    const endless = await treeOf(`${call("a", '"./"')};${call("b", '"./"')}`);
    expect(endless.errors).toEqual(["main.tf:1 Module calls are nested too deeply"]);
  });
});

test("checks arguments, and reports a module's own errors once", async () => {
  const { errors } = await treeOf({
    "main.tf": `${call("a", '"./m"', "prot = 1")}\n${call("b", '"./bad"')};${call("c", '"./bad"')}\n${call("d", '"./absent"')}`,
    "m/main.tf": 'variable "port" {}',
    "bad/main.tf": "a = 1",
  });
  expect(errors).toEqual([
    "main.tf:1 Missing required argument",
    "main.tf:1 Unsupported argument",
    "bad/main.tf:1 Unsupported argument",
    "main.tf:3 Unreadable module directory",
  ]);
});

test("the order in which modules arrive changes nothing", async () => {
  const files = {
    "main.tf": ["a", "b", "c"].map((name) => call(name, '"./m"', `${name} = 1`)).join("\n"),
    "m/main.tf": `variable "a" { default = 0 };${call("x", '"../small"')};${call("y", '"../gone"')}`,
    ...LEAVES,
  };
  const summarise = ({ tree, errors }) => [placesOf(tree), errors];
  const expected = summarise(await treeOf(files));
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), async (scheduler) => {
      const delayed = (loader) => ({
        locate: scheduler.scheduleFunction(loader.locate),
        readDirectory: scheduler.scheduleFunction(loader.readDirectory),
      });
      expect(summarise(await scheduler.waitFor(treeOf(files, {}, delayed)))).toEqual(expected);
    }),
    { numRuns: 25 },
  );
});

test("a static scope has variables and locals, and nothing later", async () => {
  const { tree } = await treeOf('variable "v" {};locals {;key = "${var.v}/${terraform.workspace}";late = a_b.c.id;}');
  const scope = staticScope(tree, new Map([["v", { value: Value.string("x") }]]), { workspace: "prod" });
  const evaluate = (text) => evaluateExpression(parseExpression(text, "e").expression, scope);
  expect(evaluate("local.key").value.value).toBe("x/prod");
  expect(evaluate("local.late").diagnostics).toMatchObject([{ detail: expect.stringContaining("a_b.c") }]);
});

describe("providers", () => {
  const requires = (entries) => `terraform {;required_providers {;${entries};};}`;
  const ROOT = `${requires('cloud = { source = "hashicorp/aws", version = "> 1" }')};provider "cloud" {};provider "cloud" { alias = "east" };provider "cloud" {;alias = "each";for_each = {};}`;
  const load = (passing, child) => treeOf({ "main.tf": `${ROOT};${call("m", '"./m"', passing)}`, "m/main.tf": child });
  const uses = (provider) => `resource "aws_vpc" "a" {;${provider && `provider = ${provider}`};}`;

  test.each([
    ["", uses(""), "provider[aws]"],
    ["providers = { aws = cloud.east }", uses(""), "provider[aws].east"],
    ["providers = { aws.b = cloud.east }", uses(""), "provider[aws]"],
    [
      "providers = { aws.b = cloud }",
      `${requires("aws = { configuration_aliases = [aws.b] }")};${uses("aws.b")}`,
      "provider[aws]",
    ],
    ["providers = { aws = cloud.east }", `provider "aws" {};${uses("")}`, "provider[aws].east"],
    ["", `provider "aws" { region = 1 };${uses("")}`, "module.m.provider[aws]"],
    ["providers = { aws = cloud.each[each.key] }", uses(""), "provider[aws].each with each.key from m"],
    ["", uses("tls"), "provider[tls]"],
    ["", uses("aws.east"), "Provider configuration not present"],
    ["providers = { aws = cloud.each }", uses(""), "Missing provider instance key"],
    ['providers = { aws = cloud.east["k"] }', uses(""), "Unexpected provider instance key"],
    ["providers = { aws = tls }", uses(""), "Provider type mismatch"],
  ])("%j to %j", async (passing, child, expected) => {
    const { tree, errors } = await load(passing, child);
    expect(errors).toEqual([]);
    const inner = tree.children.get("m");
    const { address, key, summary } = resolveProvider(inner, inner.module.resources.get("aws_vpc.a").provider);
    const found = summary ?? formatProviderConfig(address).replace(/".*\/(\w+)"/, "$1");
    expect(key ? `${found} with ${textOf(key.expression)} from ${key.call.path}` : found).toBe(expected);
  });

  test.each([
    ["", requires("aws = { configuration_aliases = [aws.b] }"), "Missing required provider configuration"],
    ["providers = { aws = cloud }", 'provider "aws" { region = 1 }', "Cannot override provider configuration"],
    ["providers = { aws = cloud }", requires('aws = { source = "acme/aws" }'), "Provider type mismatch"],
    ["count = 1", 'provider "aws" { region = 1 }', "Module is incompatible with count, for_each, and depends_on"],
  ])("%j to %j is refused", async (passing, child, summary) =>
    expect((await load(passing, child)).errors).toEqual([`main.tf:1 ${summary}`]),
  );

  test("requirements come from every module and every kind of block", async () => {
    const { tree } = await load(
      "",
      `${requires('aws = "< 9"')};resource "terraform_data" "a" {};import {;to = tls_key.a;id = 1;}`,
    );
    const found = [...providerRequirements(tree)].map(
      ([address, all]) => `${address.split("/")[2]} ${all.map(({ constraints }) => constraints)}`,
    );
    expect(found).toEqual(["aws > 1,< 9", "terraform ", "tls "]);
  });
});

describe("what the root carries", () => {
  test("the errors of every module, and no warning", async () => {
    const { tree, warnings } = await treeOf({
      "main.tf": 'module "m" { source = "./m" };provider "a" { version = "1" }',
      "m/main.tf": "locals {",
    });
    expect(warnings).toHaveLength(1);
    expect(tree.errors.map(({ range }) => range.file.name)).toEqual(["m/main.tf"]);
    expect(tree.children.get("m").parent).toBe(tree);
  });

  test("whether it has a file", async () => {
    expect((await treeOf({ "m/main.tf": "" })).tree).toMatchObject({ isEmpty: true, errors: [] });
    expect((await treeOf("")).tree.isEmpty).toBe(false);
  });

  test("the given values, and those that a source came from", async () => {
    const rule = 'validation {;condition = var.a != var.rule;error_message = "x";}';
    const { tree, errors } = await treeOf(
      {
        "main.tf": `variable "a" {;${rule};};variable "b" { default = "n" };variable "rule" {};variable "other" {};variable "unset" {}
          locals { a = true ? var.a : var.unset };module "m" {;source = "./\${local.a}";b = var.b;c = var.other;}`,
        "m/main.tf": 'variable "b" {};variable "c" {};module "n" { source = "./${var.b}" }',
        "m/n/main.tf": "",
      },
      { a: "m", rule: "r", other: "o" },
    );
    expect(errors).toEqual([]);
    expect([...tree.given.keys()]).toEqual(["a", "rule", "other"]);
    expect([...tree.sourceVariables].map(([name, { value }]) => `${name}=${value}`).sort()).toEqual(["a=m", "b=n"]);
  });
});

test.each([
  ["local.fixed", []],
  ["var.unset", []],
  ["local.late", ["main.tf:1 Const variables must be known"]],
])("a const variable of a module is given %s", async (argument, expected) => {
  const { errors } = await treeOf({
    "main.tf": `variable "unset" {};locals {;fixed = 1;late = a.b.id;};module "m" {;source = "./m";c = ${argument};}`,
    "m/main.tf": 'variable "c" { const = true }',
  });
  expect(errors).toEqual(expected);
});
