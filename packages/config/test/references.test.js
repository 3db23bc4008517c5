import { parseReference } from "@terrace/addrs";
import { parseExpression } from "@terrace/parser";
import { defineBlock } from "@terrace/schema";
import { Type } from "@terrace/values";
import { expect, test } from "vitest";
import { checkReference } from "../src/index.ts";
import { treeOf } from "./loading.js";

const { tree } = await treeOf({
  "main.tf": `variable "region" {}
    locals { prefix = "" }
    module "network" { source = "./network" }
    resource "t_thing" "single" {}
    resource "t_thing" "counted" { count = 2 }
    resource "t_thing" "keyed" { for_each = {} }
    resource "t_thing" "optional" {;lifecycle { enabled = true };}
    resource "t_tally" "single" {}
    resource "t_unknown" "single" {}
    data "t_thing" "found" {}
    check "health" {;data "t_thing" "probe" {};assert {;condition = var.region != "";error_message = "";};}`,
  "network/main.tf": "",
});

const rule = { nesting: "list", block: defineBlock({ port: { type: Type.number, optional: true } }) };
const SCHEMAS = {
  t_thing: defineBlock(
    {
      name: { type: Type.string, optional: true },
      tags: { type: Type.map(Type.string), optional: true },
      old: { type: Type.string, optional: true, deprecated: true },
    },
    { rule: { ...rule, minItems: 0, maxItems: 0 } },
  ),
  t_tally: defineBlock({ count: { type: Type.number, computed: true } }),
};

function check(text, site) {
  const { expression } = parseExpression(text, "main.tf");
  return checkReference(expression, parseReference(expression), { tree, ...site }, ({ type }) => SCHEMAS[type]);
}

test.each([
  ["var.region"],
  ["local.prefix.anything"],
  ["module.network.undeclared"],
  ["t_thing.single.tags.anything"],
  ["t_thing.single.rule[0].port"],
  ["t_thing.single[*].name"],
  ["t_thing.optional.name"],
  ["t_thing.counted"],
  ["t_thing.counted.0.name"],
  ["t_thing.counted[*].name"],
  ["t_thing.counted[var.region].name"],
  ['t_thing.keyed["k"].name'],
  ["t_tally.single.count"],
  ["t_unknown.single.anything"],
  ["path.module"],
  ["terraform.workspace"],
  ["self.name", { hasSelf: true }],
  ["count.index", { repetition: "count" }],
  ["each.value.anything", { repetition: "for_each" }],
  ["data.t_thing.probe.name", { check: "health" }],
  ["t_thing.counted[0]", { inDependsOn: true }],
])("%s is accepted", (text, site = {}) => {
  expect(check(text, site)).toEqual([]);
});

// The range of the error stands between « and ».
test.each([
  ["«var.regoin».x", "Reference to undeclared input variable", 'Did you mean "region"?'],
  ["«local.prefx»", "Reference to undeclared local value", 'Did you mean "prefix"?'],
  ["«module.netwrk».id", "Reference to undeclared module", 'Did you mean "network"?'],
  ["«var.region»", "Reference to undeclared input variable", "module.network", { tree: tree.children.get("network") }],
  ["«t_thing.singel».name", "Reference to undeclared resource", 'Did you mean "t_thing.single"?'],
  ["«t_thing.found».name", "Reference to undeclared resource", 'Did you mean "data.t_thing.found"?'],
  ["«data.t_thing.single».name", "Reference to undeclared resource", 'Did you mean "t_thing.single"?'],
  ["«t_thing.counted».name", "Missing resource instance key", "t_thing.counted[count.index]"],
  ["«t_thing.keyed».name", "Missing resource instance key", "t_thing.keyed[each.key]"],
  ["«t_thing.single[0]».name", "Unexpected resource instance key", "t_thing.single"],
  ["«t_thing.optional[0]»", "Unexpected resource instance key", "t_thing.optional"],
  ["«t_thing.counted.count»", "Invalid resource count attribute", "length(t_thing.counted)"],
  ["«t_thing.single.count»", "Invalid resource count attribute", "length(t_thing.single)"],
  ["t_thing.single«.nmae»", "Unsupported attribute", 'Did you mean "name"?'],
  ['t_thing.keyed["k"].rule[0]«.prot».x', "Unsupported attribute", 'Did you mean "port"?'],
  ["«self».name", 'Invalid "self" reference', "provisioner"],
  ["«count.index»", 'Reference to "count" in non-counted context', '"count"', { repetition: "for_each" }],
  ["«each.key»", 'Reference to "each" in context without for_each', '"for_each"', { repetition: "count" }],
  ["«count.indx»", 'Invalid "count" attribute', 'Did you mean "index"?', { repetition: "count" }],
  ["«path.modul»", 'Invalid "path" attribute', 'Did you mean "module"?'],
  ["«terraform.env»", 'Invalid "terraform" attribute', "workspace"],
  ["«data.t_thing.probe».name", "Reference to scoped resource", '"health"', { check: "other" }],
  ["t_thing.counted[0]«.tags.k»", "Invalid depends_on reference", "whole objects", { inDependsOn: true }],
])("%s is refused", (marked, summary, advice, site = {}) => {
  const range = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  expect(check(marked.replace(/[«»]/g, ""), site)).toMatchObject([
    { severity: "error", summary, detail: expect.stringContaining(advice), range },
  ]);
});

test("a deprecated attribute gives a warning", () => {
  expect(check("t_thing.single.old")).toMatchObject([{ severity: "warning" }]);
});
