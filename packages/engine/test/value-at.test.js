import { formatLiteral } from "@terrace/values";
import { expect, test } from "vitest";
import { inspect } from "../src/index.ts";
import { probeOf } from "../src/internal.ts";

const FILES = {
  "main.tf": `variable "zone" { type = string }
variable "key" {
  default   = { hunter2 = "hunter2", other = "" }
  sensitive = true
}
locals {
  sizes  = { small = { disks = [1] }, large = { disks = [2, 3] } }
  labels = [for name, size in local.sizes : upper(name) if name != "small"]
  leaked = [for k, v in var.key : "\${k}\${v}"]
}
module "m" {
  source   = "./m"
  for_each = local.sizes
  disks    = each.value.disks
}
resource "t" "vpc" { zone = var.zone }
resource "t" "none" {
  count = 0
  vpc   = t.vpc.id
}
resource "t" "rules" {
  vpc = t.vpc.arn
  dynamic "rule" {
    for_each = [80, 443]
    content { port = rule.value }
  }
}`,
  "m/main.tf": `variable "disks" {}
resource "t" "disk" {
  count = length(var.disks)
  size  = var.disks[count.index] * 10
}
output "total" { value = sum(var.disks) }`,
};
const inspection = await inspect(FILES);

/** `|` marks the place in a piece of the file. */
const offsetOf = (piece, file = "main.tf") => FILES[file].indexOf(piece.replace("|", "")) + piece.indexOf("|");
const at = (piece, file = "main.tf") => inspection.valueAt(file, offsetOf(piece, file));
const pairs = async (...place) => (await at(...place)).map(({ address, value }) => [address, value]);

test("there is one value for each instance, in each instance of the module", async () => {
  expect(await pairs("si|ze  =", "m/main.tf")).toEqual([
    ['module.m["large"].t.disk[0]', 20],
    ['module.m["large"].t.disk[1]', 30],
    ['module.m["small"].t.disk[0]', 10],
  ]);
  expect(await pairs("len|gth(", "m/main.tf")).toEqual([
    ['module.m["large"].t.disk', 2],
    ['module.m["small"].t.disk', 1],
  ]);
  expect(await at("t.vpc.i|d")).toEqual([]);
});

test("a declared name has its value, and a reference that of the step under the offset", async () => {
  expect((await pairs('"di|sks" {}', "m/main.tf"))[1]).toEqual(['module.m["small"].var.disks', [1]]);
  expect((await pairs('module "|m"'))[0]).toEqual(['module.m["large"]', { total: 5 }]);
  expect(await pairs('"ru|les"')).toEqual([["t.rules", { rule: [{ port: 80 }, { port: 443 }] }]]);
  expect((await at("each.va|lue.disks"))[1]).toMatchObject({
    value: { disks: [1] },
    type: "object({disks = tuple([number])})",
  });
});

test("inside a loop or a dynamic block there is one value for each round", async () => {
  expect(await at("upp|er(name)")).toMatchObject([{ address: "local.labels", loop_keys: ["large"], value: "LARGE" }]);
  expect((await at("rule.val|ue")).map(({ value }) => value)).toEqual([80, 443]);
});

test("an unknown has its type and its reason", async () => {
  expect(await at("var.zo|ne")).toMatchObject([
    {
      unknown: true,
      type: "string",
      reasons: [{ kind: "variable", subject: "var.zone", range: { start: { line: 1 } } }],
    },
  ]);
  expect((await at("t.vpc.a|rn"))[0].reasons).toMatchObject([{ kind: "attribute", subject: "t.vpc.arn" }]);
});

test("no place shows a secret, in a value, a type or a key", async () => {
  const all = await Promise.all(Array.from(FILES["main.tf"], (_, offset) => inspection.valueAt("main.tf", offset)));
  expect(JSON.stringify(all)).not.toContain("hunter2");
  expect(await at("${|v}")).toMatchObject([{ sensitive: true, loop_keys: [null] }]);
});

test("the inspection is still plain data", () => {
  expect(structuredClone(inspection)).toEqual(inspection);
  expect(JSON.parse(JSON.stringify(inspection))).toEqual(inspection);
});

test("a probe evaluates any expression at a place, and lists a block's instances", () => {
  const probe = probeOf(inspection);
  const values = (text, piece) =>
    probe
      .evaluate(text, piece && { file: "main.tf", offset: offsetOf(piece) })
      .map(({ value }) => formatLiteral(value));
  expect(values("length(size.disks)", "upper(na|me)")).toEqual(["2"]);
  expect(values("each.key", "each.va|lue")).toEqual(['"large"', '"small"']);
  expect([values("local.labels[0]", "t.vpc.i|d"), values("local.labels[0]")]).toEqual([['"LARGE"'], ['"LARGE"']]);
  expect(probe.evaluate("local.absent")[0].diagnostics).toMatchObject([{ severity: "error" }]);
  expect(probe.instancesAt("main.tf", offsetOf("sou|rce")).map(({ key }) => key)).toEqual(["large", "small"]);
});

test("a part that fails says how, and what is no expression has no value", async () => {
  const text = 'resource "t" "a" {\n provider = t.east\n x = try([][0], 1)\n lifecycle { ignore_changes = [tags] }\n}';
  const found = await inspect({ "main.tf": text });
  const [failing, ...others] = await Promise.all(
    ["0]", "east", "tags"].map((piece) => found.valueAt("main.tf", text.indexOf(piece) + 2)),
  );
  expect([failing[0].reasons[0].text, others]).toEqual(["fails here: Invalid index", [[], []]]);
});

test("a cycle that takes a step at each turn is named as the reason", async () => {
  const inspection = await inspect({ "main.tf": "locals {\n a = local.b.x\n b = [local.a.y, local.a.z]\n}" });
  expect((await inspection.valueAt("main.tf", 10))[0].reasons).toMatchObject([{ kind: "error" }]);
});
