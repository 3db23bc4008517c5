import { expect, test } from "vitest";
import { marked, withCloud } from "./marked.js";

const AROUND = {
  "declared.tf": `terraform {
  required_providers { cloud = { source = "hashicorp/cloud" } }
}
provider "cloud" { alias = "east" }
variable "a" { type = object({ b = string, c = list(object({ d = number })) }) }
variable "hidden" {
  default   = { key = 1 }
  sensitive = true
}
locals { sizes = merge({ small = { cpus = 1 } }, { large = { cpus = 8 } }) }
resource "cloud_db" "many" {
  count = 2
  name  = "db"
}
module "net" {
  source = "./net"
  cidr   = "10.0.0.0/16"
}
`,
  "net/main.tf": `variable "cidr" { type = string }
variable "options" {
  type    = list(object({ nat = bool, dns = optional(object({ zone = string })) }))
  default = []
}
resource "cloud_db" "inner" { name = "x" }
output "db" { value = cloud_db.inner }
output "ranges" { value = { for tier in ["web", "data"] : tier => var.cidr } }
`,
};
const DB = ["id", "limits", "name", "old", "password", "rule"];

async function complete(text, path = "main.tf") {
  const { workspace, offset } = marked({ ...AROUND, [path]: text }, withCloud());
  return workspace.completions(path, offset);
}

const labels = async (...given) => (await complete(...given)).items.map(({ label }) => label);
const local = (value) => `locals {\n  x = ${value}\n}\n`;
const db = (line) => `resource "cloud_db" "a" {\n  name = "a"\n  ${line}\n}\n`;
const call = (line) => `module "b" {\n  source = "./net"\n  ${line}\n}\n`;

test.each([
  [local("var.‸"), ["a", "hidden"]],
  [local("var.a.‸"), ["b", "c"]],
  [local("upper(var.a.c[0].‸"), ["d"]],
  [local("var.a.c[*].‸"), ["d"]],
  [local('"${var.a.‸}"'), ["b", "c"]],
  [local('"${var.a.‸'), ["b", "c"]],
  [local("<<-E\n  a ${var.a.‸}\n  E"), ["b", "c"]],
  [local("[for e in var.a.c : e.‸]"), ["d"]],
  [local("{\n    a = var.a.‸\n    b = 1\n  }"), ["b", "c"]],
  [local("true ? var.a.‸"), ["b", "c"]],
  [local("local.sizes.‸"), ["large", "small"]],
  [local('local.sizes["small"].‸'), ["cpus"]],
  [local("[for k, size in local.sizes : size.‸]"), ["cpus"]],
  [local("var.hidden.‸"), []],
  [local("cloud_db.‸"), ["many"]],
  [local("cloud_db.many.‸"), []],
  [local("cloud_db.many[0].‸"), DB],
  [local("one(cloud_db.many).‸"), DB],
  [local("cloud_db.many[0].rule[0].‸"), ["port", "token"]],
  [local("module.‸"), ["net"]],
  [local("module.net.‸"), ["db", "ranges"]],
  [local("module.net.db.‸"), DB],
  [local("module.net.ranges.‸"), ["data", "web"]],
  [local('"plain ‸"'), []],
  [local("1 # var.‸"), []],
  [db("for_each = local.sizes\n  old = each.value.‸"), ["cpus"]],
  [db('dynamic "rule" {\n for_each = var.a.c\n content {\n port = rule.value.‸\n}\n}'), ["d"]],
  [db('dynamic "rule" {\n for_each = []\n content {\n ‸\n}\n}'), ["port", "token"]],
  [db('dynamic "‸" {}'), ["limits", "rule"]],
  [db("rule { ‸ }"), ["port", "token"]],
  [db("lifecycle {\n ignore_changes = [‸]\n}"), DB],
  [db("lifecycle {\n postcondition {\n condition = self.‸\n}\n}"), DB],
  [db("provider = cloud.‸"), ["east"]],
  [db('provisioner "local-exec" {\n when = ‸\n}'), ["create", "destroy"]],
  [call("options = [{ ‸ }]"), ["dns", "nat"]],
  [call("options = [{\n nat = true\n ‸\n}]"), ["dns"]],
  [call("options = [{ dns = { z‸ } }]"), ["zone"]],
  ['action "‸', ["cloud_restart"]],
  ['action "cloud_restart" "a" {\n  config {\n ‸\n}\n}', ["force"]],
  [
    `action "cloud_restart" "a" {}\n${db("lifecycle {\n action_trigger {\n actions = [action.cloud_restart.‸]\n}\n}")}`,
    ["a"],
  ],
  ['resource "‸', ["cloud_db"]],
  ['resource "cl‸" "a" {}', ["cloud_db"]],
  ['resource "cloud_db" "‸" {}', []],
  ["moved {\n  to = module.net.cloud_db.‸\n}", ["inner"]],
])("completes %j", async (text, expected) => {
  expect((await labels(text)).sort()).toEqual(expected);
  expect((await labels(`\ufeff${text.replaceAll("\n", "\r\n")}`)).sort()).toEqual(expected);
});

test("offers what a body lacks: the required first, and the deprecated last", async () => {
  const found = await labels('resource "cloud_db" "a" {\n  limits {}\n  pass‸\n  count = 1\n');
  expect(found.slice(0, 3)).toEqual(["name", "password", "rule"]);
  expect(found.at(-1)).toBe("old");
  expect(found).toEqual(expect.arrayContaining(["for_each", "lifecycle", "dynamic"]));
  expect(found.filter((name) => ["id", "limits", "count", "_", "locals"].includes(name))).toEqual([]);
});

test("replaces the word at the cursor, and writes only what is missing", async () => {
  const text = call("ci‸x");
  const { start, end, items } = await complete(text);
  expect(text.replace("‸", "").slice(start, end)).toBe("cix");
  expect(items[0]).toMatchObject({ label: "cidr", text: "cidr = ", detail: "required, string" });
  expect((await complete(call("ci‸ = 1"))).items[0].text).toBe("cidr");
  const { items: blocks } = await complete("res‸");
  expect(blocks.find(({ label }) => label === "resource").snippet).toBe(
    'resource "${1:type}" "${2:name}" {\n\t${0}\n}',
  );
});

test("offers functions and the names that are in scope", async () => {
  const found = await labels(db("count = 1\n  old = ‸"));
  expect(found).toEqual(expect.arrayContaining(["var", "count", "cloud_db", "cidrsubnet", "provider::cloud::zone"]));
  expect(found).not.toContain("each");
  for (const typed of ["provider::‸", "provider::cloud::‸", "provider::cloud::z‸"]) {
    const { start, items } = await complete(local(typed));
    expect([start, items.some(({ label }) => label === "provider::cloud::zone")]).toEqual([15, true]);
  }
});

test.each([
  ["prod.tfvars", "‸", ["a", "hidden"]],
  ["env/prod.tfvars", "a = {\n  ‸\n}", ["b", "c"]],
  ["tests/a.tftest.hcl", 'run "a" {\n  variables {\n ‸\n}\n}', ["a", "hidden"]],
  [
    "a.tftest.hcl",
    'run "a" {\n  module { source = "./net" }\n  assert {\n condition = output.d‸\n}\n}',
    ["db", "ranges"],
  ],
  ["main.tofu", local("var.a.‸"), ["b", "c"]],
  ["main.tf.json", '{ "locals": { "x": "${var.a.‸}" } }', ["b", "c"]],
])("completes in %s", async (path, text, expected) => {
  expect(await labels(text, path)).toEqual(expected);
});

test.each([
  ["cidrsubnet(‸)", "prefix string"],
  ['cidrsubnet("a", ‸', "newbits number"],
  ['cidrsubnet(upper("a,b"), 1‸, 2)', "newbits number"],
  ['upper(format("%s", 1, 2, ‸))', "args any..."],
  ["provider::cloud::zone(‸)", "of string"],
  ['upper("a")‸', undefined],
])("tells which parameter is written in %s", async (value, expected) => {
  const { workspace, path, offset } = marked({ ...AROUND, "main.tf": local(value) }, withCloud());
  const found = await workspace.signature(path, offset);
  const parameter = found?.parameters[found.active];
  expect(found?.label.slice(parameter.start, parameter.end)).toBe(expected);
});
