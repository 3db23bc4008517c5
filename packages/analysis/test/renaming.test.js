import { expect, test } from "vitest";
import { marked } from "./marked.js";

/** `§` stands for the name: "old" before, and "fresh" after. `¤` is an "old" that means something else. */
const spelt = (files, name) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, text.replaceAll("§", name).replaceAll("¤", "old")]),
  );

/** A cursor for each `§`. */
const everyPlace = (files) =>
  Object.entries(files).flatMap(([path, text]) =>
    Array.from(text.matchAll(/§/g), ({ index }) => ({
      path,
      start: spelt({ text: text.slice(0, index) }, "old").text.length,
    })),
  );

async function renamed(files, { path, start }, name = "fresh", options = {}) {
  const texts = spelt(files, "old");
  const { edits, refusal } = await marked(texts, options).workspace.rename(path, start + 1, name);
  for (const { path, start, end, text } of edits?.toSorted((a, b) => b.start - a.start) ?? [])
    texts[path] = (texts[path] ?? "").slice(0, start) + text + (texts[path] ?? "").slice(end);
  return refusal ?? texts;
}

/** From whichever place it starts, a rename changes them all, and the references are those places. */
async function expectRenamed(files, added = {}) {
  const places = everyPlace(files);
  const expected = spelt(files, "fresh");
  for (const [path, text] of Object.entries(added)) expected[path] = (expected[path] ?? "") + text;
  for (const place of places) expect(await renamed(files, place), JSON.stringify(place)).toEqual(expected);
  const { workspace } = marked(spelt(files, "old"));
  for (const { path, start } of places)
    expect(await workspace.renameable(path, start + 1)).toEqual({ start, end: start + 3 });
  const found = await workspace.references(places[0].path, places[0].start);
  expect(found).toEqual(expect.arrayContaining(places.map((place) => ({ ...place, end: place.start + 3 }))));
}

test("renames a variable in callers, variable files and tests", () =>
  expectRenamed({
    "app/main.tf": 'variable "§" {}\nlocals { ¤ = "${var.§} ¤" }\n',
    "app/terraform.tfvars": "§ = { ¤ = 1 }",
    "app/env/prod.tfvars.json": '{ "§": "¤" }',
    "app/tests/helper/main.tf": 'variable "other" {}',
    "app/tests/a.tftest.hcl": `variables { § = 1 }
run "¤" {
  variables { § = var.§ }
  expect_failures = [var.§]
}
run "b" {
  module { source = "./tests/helper" }
  variables { other = var.§ }
}`,
    "dev/main.tf": 'variable "¤" {}\nmodule "a" {\r\n  source = "../app"\r\n  § = var.¤ # ¤\r\n}',
    "dev/terraform.tfvars": "¤ = 1",
    "dev/a.tftest.hcl": 'run "a" {\n  variables { ¤ = 1 }\n}',
    "prod/main.tf.json": '{ "module": { "a": { "source": "../app/", "§": 1 } } }',
    "computed/main.tf": 'locals { to = "app" }\nmodule "a" {\n  source = "../${local.to}"\n  § = 1\n}',
    "other/main.tf": 'module "a" {\n  source = "../dev"\n  ¤ = 1\n}',
  }));

test("renames an output wherever it is read", () =>
  expectRenamed({
    "m/main.tf": 'output "§" { value = { ¤ = 1 } }\n',
    "m/a.tftest.hcl": 'run "a" {\n  assert {\n    condition = output.§.¤ == run.a.§\n    error_message = "¤"\n  }\n}',
    "main.tf": `module "one" { source = "./m" }
module "many" {
  source   = "./m"
  for_each = toset(["¤"])
}
variable "a" {}
resource "terraform_data" "¤" {
  for_each = module.many
  input    = [each.value.§, var.a.¤]
}
locals {
  whole = module.one
  all = [
    module.one.§.¤, module.one["§"], module.many["¤"].§, local.whole.§,
    [for m in module.many : m.§], values(module.many)[*].§, terraform_data.¤,
  ]
}`,
  }));

test("renames a resource with a moved block, and in the addresses of callers and tests", () =>
  expectRenamed(
    {
      "m/main.tf": 'output "a" { value = terraform_data.§.id }\nresource "terraform_data" "§" {}\n',
      "main.tf": `module "m" {
  source = "./m"
  count  = 1
}
resource "terraform_data" "¤" {}
import {
  to = module.m[0].terraform_data.§
  id = terraform_data.¤.id
}
moved {
  from = terraform_data.earlier
  to   = module.m[0].terraform_data.¤
}`,
      "more.tf.json": '{ "import": [{ "to": "module.m[1].terraform_data.§", "id": "¤" }] }',
      "a.tftest.hcl":
        'override_resource { target = module.m.terraform_data.§ }\nrun "a" {\n  plan_options { replace = [module.m[0].terraform_data.§, terraform_data.¤] }\n}',
    },
    { "m/main.tf": "\nmoved {\n  from = terraform_data.old\n  to   = terraform_data.fresh\n}\n" },
  ));

test("renames the keys with which a test stands in for a module", async () => {
  const files = {
    "m/main.tf": 'output "§" { value = 1 }',
    "main.tf": 'module "m" { source = "./m" }',
    "a.tftest.hcl": "override_module {\n  target  = module.m\n  outputs = { § = { ¤ = 1 } }\n}",
  };
  expect(await renamed(files, everyPlace(files)[0])).toEqual(spelt(files, "fresh"));
});

const OUTPUT = { "m/main.tf": 'output "§" { value = 1 }' };
const CALL = 'module "m" { source = "./m" }\n';

test.each([
  [{ "main.tf": 'variable "§" {}\nvariable "fresh" {}' }, "is taken"],
  [{ "main.tf": 'variable "§" {}', "a.tfvars": "old = 1\nfresh = 2" }, "a.tfvars already sets fresh"],
  [{ "main.tf": 'variable "§" {}', "b.tf": "locals {" }, "b.tf:1 has a syntax error"],
  [{ "main.tf": 'variable "§" {}', "a.tfquery.hcl": "locals { a = var.old }" }, "query files are not edited"],
  [{ "main.tf": "locals { a = [for § in [] : 1] }" }, "Only a variable"],
  [{ ...OUTPUT, "main.tf": `${CALL}locals { a = module.m.old + }` }, "main.tf:2 has a syntax error"],
  ...['variable "all" { type = object({ old = number }) }', 'variable "all" {}\nlocals { a = var.all.old }'].map(
    (reader) => [
      { ...OUTPUT, "main.tf": `${CALL}module "b" {\n  source = "./b"\n  all = module.m\n}`, "b/main.tf": reader },
      "b/main.tf may read this output",
    ],
  ),
  [{ ...OUTPUT, "main.tf": `${CALL}locals { a = lookup(module.m, "old", 0) }` }, "main.tf:2 may read this output"],
  [{ ...OUTPUT, "main.tf": `${CALL}locals { a = try(merge(module.m, {}).old, 0) }` }, "main.tf:2 may read this output"],
  [
    {
      "main.tf": 'variable "§" {}',
      "h/main.tf": 'variable "old" {}',
      "a.tftest.hcl": 'variables { old = 1 }\nrun "a" {}\nrun "b" {\n  module { source = "./h" }\n}',
    },
    "a.tftest.hcl:1 gives this variable to another module too",
  ],
])("refuses what it cannot do whole: %j", async (files, reason) => {
  expect(await renamed(files, everyPlace(files)[0])).toContain(reason);
});

test("refuses a name that is none, and a part of an installed module", async () => {
  const files = {
    "main.tf": 'module "m" {\n  source = "a/b/c"\n  § = 1\n}',
    ".terraform/modules/m/main.tf": 'variable "old" {}',
  };
  const installation = () => ({ locate: async () => ({ directory: ".terraform/modules/m" }) });
  expect(await renamed(files, everyPlace(files)[0], "fresh", { installation })).toContain("installed module");
  expect(await renamed(OUTPUT, everyPlace(OUTPUT)[0], "no name")).toContain("is not a name");
});

test.each([
  ["module.m.o‸ut", "m/main.tf", 'output "out"'],
  ["mod‸ule.m.out", "main.tf", 'module "m"'],
  ["v‸ar.a.b", "main.tf", 'variable "a"'],
  ["[for var in [] : v‸ar.a]", "main.tf", "[for var in "],
])("finds the definition of %s", async (value, file, text) => {
  const { workspace, path, offset } = marked({
    "main.tf": `${CALL}variable "a" {}\nlocals { x = ${value} }`,
    "m/main.tf": 'output "out" { value = 1 }',
  });
  const place = await workspace.definition(path, offset);
  expect([place.path, workspace.text(place.path).slice(place.start, place.end)]).toEqual([file, text]);
});
