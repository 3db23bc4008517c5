import { formatTarget } from "@terrace/addrs";
import { textOf } from "@terrace/diagnostics";
import { readAnyBody } from "@terrace/parser";
import { formatLiteral } from "@terrace/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkRootOutputs, loadModule } from "../src/index.ts";
import { checkRootModule } from "../src/internal.ts";
import { moduleOf } from "./loading.js";

const written = (body) => {
  const { attributes, blocks } = readAnyBody(body, {});
  return [
    ...[...attributes.values()].map(({ name, expression }) => `${name}=${textOf(expression)}`),
    ...blocks.map(({ type }) => type),
  ];
};
const CONDITION = 'condition = self.ok;error_message = "No."';

describe("a resource's meta-arguments", () => {
  const native = `resource "aws_vpc" "a" {;count = 2;provider = aws.east;depends_on = [module.m["k"]];cidr = 1;_ { count = 3 };lifecycle {;create_before_destroy = true;ignore_changes = [tags["k"], rule[0].port];replace_triggered_by = [aws_eip.b[count.index].id];postcondition {;${CONDITION};};};provisioner "local-exec" {;when = destroy;command = self.id;};}`;
  const lifecycle = {
    create_before_destroy: true,
    ignore_changes: ['tags["k"]', "rule[0].port"],
    replace_triggered_by: ["aws_eip.b[count.index].id"],
    postcondition: { condition: "${self.ok}", error_message: "No." },
  };
  const block = {
    count: 2,
    provider: "aws.east",
    depends_on: ['module.m["k"]'],
    cidr: 1,
    _: { count: 3 },
    lifecycle,
    provisioner: { "local-exec": { when: "destroy", command: "${self.id}" } },
  };

  test.each([{ "main.tf": native }, { "main.tf.json": JSON.stringify({ resource: { aws_vpc: { a: block } } }) }])(
    "are read from either syntax (%#)",
    (files) => {
      const { module, errors, warnings } = moduleOf(files);
      expect([...errors, ...warnings]).toEqual([]);
      const resource = module.resources.get("aws_vpc.a");
      expect(resource).toMatchObject({
        repetition: { kind: "count" },
        provider: { name: "aws", alias: "east" },
        providerAddress: "registry.terraform.io/hashicorp/aws",
        dependsOn: [{ kind: "reference", name: "module" }],
        createBeforeDestroy: true,
        ignoreChanges: [
          { steps: [{ key: "tags" }, { kind: "index", key: "k" }] },
          { steps: [{ key: "rule" }, { key: 0 }, { kind: "attribute", key: "port" }] },
        ],
        replaceTriggeredBy: [{ kind: "reference", name: "aws_eip" }],
        postconditions: [{}],
        provisioners: [{ when: "destroy", onFailure: "fail" }],
      });
      expect(written(resource.body)).toEqual(["cidr=1", "count=3"]);
    },
  );

  test("may be quoted, with a warning, and may name the null provider", () => {
    const { module, errors, warnings } = moduleOf(
      'resource "null_resource" "a" {;provider = null.b;depends_on = ["a.b"];lifecycle { ignore_changes = all };}',
    );
    expect([errors, warnings]).toEqual([[], ["main.tf:1 Quoted references are deprecated"]]);
    expect(module.resources.get("null_resource.a")).toMatchObject({
      provider: { name: "null", alias: "b" },
      dependsOn: [{ name: "a" }],
      ignoreChanges: "all",
    });
  });
});

test("reads moved, removed, import and check blocks", () => {
  const { module, errors } = moduleOf(`moved {;from = a.b[0];to = module.m.a.b;}
    removed {;from = module.n;lifecycle { destroy = false };}
    import {;for_each = var.ids;to = module.m[each.key].a.c[0];id = each.value;}
    check "c" {;data "http" "d" {};assert {;${CONDITION};};}`);
  expect(errors).toEqual([]);
  expect([module.moved[0].from, module.moved[0].to, module.removed[0].from].map(formatTarget)).toEqual([
    "a.b[0]",
    "module.m.a.b",
    "module.n",
  ]);
  expect(module.removed[0].destroy).toBe(false);
  expect(module.imports[0].block).toEqual({ module: ["m"], resource: { mode: "managed", type: "a", name: "c" } });
  expect(module.resources.get("data.http.d").check).toBe("c");
});

const resource = (content, type = "resource") => `${type} "a_b" "c" {;${content};}`;
const trigger = (...lines) => resource(`lifecycle {;action_trigger {;${lines.join(";")};};}`);
const MISTAKES = [
  ['resorce "a" "b" {}', "Unsupported block type"],
  ['variable "count" {}', "Invalid variable name"],
  ['variable "a" { type = "list" }', "Invalid quoted type constraints"],
  ['variable "b" {;type = number;default = "x";}', "Invalid default value for variable"],
  ['variable "c" {;nullable = false;default = null;}', "Invalid default value for variable"],
  ['variable "d" { default = var.a }', "Variables not allowed"],
  ['variable "e" {;const = true;sensitive = true;}', "Const variable cannot be sensitive"],
  ['variable "f" {;validation {;condition = var.a;error_message = "x";};}', "Invalid variable validation condition"],
  ['output "a" {}', "Missing required argument"],
  ['output "b" {;value = 1;sensitive = "perhaps";}', "Unsuitable value type"],
  ['output "c" {;value = 1;precondition {;condition = true;error_message = "x";};}', "Invalid precondition expression"],
  [resource("count = 1;for_each = {}"), 'Invalid combination of "count" and "for_each"'],
  [resource("count = 1;lifecycle { enabled = true }"), 'Invalid combination of "count" and "enabled"'],
  [resource("depends_on = [a.b[count.index]]"), "Invalid expression"],
  [resource("provider = aws.a.b"), "Invalid provider configuration reference"],
  [resource("lifecycle {};lifecycle {}"), "Duplicate lifecycle block"],
  [resource('lifecycle { ignore_changes = ["*"] }'), "Invalid ignore_changes wildcard"],
  [resource("lifecycle { replace_triggered_by = [var.a] }"), "Invalid replace_triggered_by expression"],
  [resource("lifecycle { replace_triggered_by = [a.b[each.value]] }"), "Invalid replace_triggered_by expression"],
  [resource("lifecycle { prevent_destroy = true }", "data"), "Invalid data resource lifecycle argument"],
  [
    resource('provisioner "local-exec" {;when = destroy;command = var.a;}'),
    "Invalid reference from destroy provisioner",
  ],
  ['module "a" {;source = "./a";providers = { a = a, a = b };}', "Duplicate provider address"],
  ['module "b" {;source = "./a";tags {};}', 'Unexpected "tags" block'],
  ['provider "a" { count = 1 }', "Reserved argument name in provider block"],
  ['provider "b" { for_each = {} }', 'Alias required when using "for_each"'],
  ['check "a" {}', "Zero assert blocks"],
  ["moved {;from = a.b;to = module.m;}", 'Invalid "moved" addresses'],
  ["removed { from = a.b[0] }", "Resource instance keys not allowed"],
  ["import { to = a.b }", "Invalid import block"],
  ['import {;to = data.a.b;id = "x";}', "Invalid import address"],
  ['terraform { required_version = "recent" }', "Invalid version constraint"],
  ['terraform {;required_providers { a = { sorce = "a/b" } };}', "Invalid required_providers object"],
  [resource("connection {};connection {}"), "Duplicate connection block"],
  [resource('provisioner "file" {;connection {};connection {};}'), "Duplicate connection block"],
  [
    resource('connection { host = var.a };provisioner "file" { when = destroy }'),
    "Invalid reference from destroy provisioner",
  ],
  [
    resource('provisioner "file" {;when = destroy;connection { host = var.a };}'),
    "Invalid reference from destroy provisioner",
  ],
  [trigger("events = []", "actions = [action.a.b]"), "No events specified"],
  [trigger("events = [after_create]"), "No actions specified"],
  [trigger("events = [after_destroy]", "actions = [action.a.b]"), 'Invalid "event" value after_destroy'],
  [trigger("events = [after_create, after_create]", "actions = [action.a.b]"), 'Duplicate "after_create" event'],
  [trigger("events = [after_create]", "actions = [action.a.b[*]]"), "Invalid action expression"],
  [trigger("events = [after_create]", "actions = [a_b.c]"), "Invalid action expression"],
  [
    trigger("events = [after_create]", "actions = [module.m.action.a.b]"),
    "Invalid reference to action outside this module",
  ],
  [
    trigger("events = [after_create]", "actions = [action.a.b]").replace("resource", "data"),
    "Invalid data resource lifecycle nested block",
  ],
  ['action "a" "needs" {;depends_on = [];}', "Unsupported argument"],
  ['action "a" "b" {;config {};config {};}', "Duplicate config block"],
  ['list "a" "b" {}', "Unsupported block type"],
  ...['state_store "a" {}', "experiments = [a]"].map((setting) => [`terraform {;${setting};}`, "Unsupported feature"]),
];

describe("errors", () => {
  test.each(MISTAKES)("%s", (text, summary) => expect(moduleOf(text).errors).toEqual([`main.tf:1 ${summary}`]));

  test("are all reported at once, in the order written", () => {
    fc.assert(
      fc.property(fc.shuffledSubarray(MISTAKES), (mistakes) => {
        const text = mistakes.map(([mistake], index) => mistake.replace('"a_b" "c"', `"a_b" "c${index}"`)).join("\n");
        expect(moduleOf(text).errors).toEqual(mistakes.map(([, summary], index) => `main.tf:${index + 1} ${summary}`));
      }),
    );
  });

  test("a second declaration is the wrong one", () => {
    const text = 'variable "v" {}\nlocals { l = 1 }\ndata "a" "b" {}\nprovider "a" {}\nimport {;to = a.b;id = 1;}';
    expect(moduleOf({ "b.tf": text, "a.tf": text }).errors.map((problem) => problem.slice(0, 16))).toEqual(
      [1, 2, 3, 4, 5].map((line) => `b.tf:${line} Duplicate`),
    );
  });

  test("a syntax error hides nothing in other files, and causes no false errors in its own", () => {
    expect(moduleOf({ "a.tf": 'output "a" {;"value" = 1;}', "b.tf": "b = 1" }).errors).toEqual([
      "a.tf:1 Invalid argument name",
      "b.tf:1 Unsupported argument",
    ]);
  });

  test("an unmet required_version is the only one", () => {
    expect(moduleOf('future {}\nterraform { required_version = ">= 9" }').errors).toEqual([
      "main.tf:2 Unsupported Terraform Core version",
    ]);
  });

  test("a root output cannot be ephemeral", () => {
    const { module, errors } = moduleOf('output "a" {;value = 1;ephemeral = true;}');
    expect([errors, checkRootOutputs(module).map(({ summary }) => summary)]).toEqual([
      [],
      ["Ephemeral output not allowed"],
    ]);
  });
});

describe("files", () => {
  const files = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));

  test.each([
    [{}, ["a.tofu", "b.tf", "b.tofu.json"]],
    [{ preferTofuFiles: true }, ["a.tofu", "b.tofu", "b.tofu.json"]],
  ])("hidden ones are left out, and one of each pair of twins, with %j", (options, expected) => {
    const names = ["b.tf", "b.tofu", "b.tofu.json", "a.tofu", "a.tf~", ".a.tf", "#a.tf#", "a.tfvars"];
    const { module, diagnostics } = loadModule(
      names.map((name) => ({ name, text: name.endsWith(".json") ? "{}" : "" })),
      options,
    );
    expect([module.files.map(({ name }) => name), diagnostics]).toEqual([expected, []]);
  });

  test.each([
    ["a.tofu", 'terraform { required_version = "1" }', false],
    ["a.tofu.json", '{ "terraform": {}, "//": "a comment" }', false],
    ["a.tofu", "terraform {}\nlocals {}", true],
    ["a.tofu.json", '{ "locals": {} }', true],
    ["a.tofu", "terraform {", true],
  ])("the twin %s that holds %j is named in a warning: %s", (name, text, warns) => {
    const both = files({ [name]: text, "a.tf": "", "a.tf.json": "{}" });
    const expected = { severity: "warning", detail: expect.stringContaining(`${name} is not read`) };
    expect(loadModule(both).diagnostics).toMatchObject(warns ? [expected] : []);
  });

  test("required_version in a .tofu file is about OpenTofu", () => {
    const wants = (version) => `terraform { required_version = "${version}" }`;
    expect(moduleOf({ "a.tofu": wants("~> 1.11.0"), "b.tf": wants(">= 1.14") }).errors).toEqual([]);
    expect(moduleOf({ "a.tofu": wants(">= 1.14") }).errors).toEqual(["a.tofu:1 Unsupported OpenTofu Core version"]);
  });

  test("overrides apply last, in the order of their names", () => {
    const { module, errors } = moduleOf({
      "z.tf": `variable "v" {;type = number;default = 1;}\n${resource("x = 1;y = 1;rule {};rule {};lifecycle { create_before_destroy = true }")}\nterraform {;required_version = "< 1";backend "a" {};}`,
      "override.tf.json": '{"resource": {"a_b": {"c": {"y": 3}}}}',
      "a_override.tf": `variable "v" { default = "2" }\n${resource("y = 2;rule {};lifecycle { prevent_destroy = true }")}\nterraform {;required_version = "> 1";backend "b" {};}\nprovider "a" {}`,
    });
    expect(errors).toEqual([]);
    const merged = module.resources.get("a_b.c");
    expect(written(merged.body)).toEqual(["x=1", "y=3", "rule"]);
    expect(merged).toMatchObject({ createBeforeDestroy: true, preventDestroy: { value: true } });
    expect([formatLiteral(module.variables.get("v").default), module.backend.type, ...module.providers.keys()]).toEqual(
      ["2", "b", "a"],
    );
  });

  test("an override needs a base, and cannot change everything", () => {
    const { errors } = moduleOf({
      "main.tf": resource(""),
      "override.tf": `locals { a = 1 }\nprovider "a" { alias = "b" }\n${resource("depends_on = [a.b]")}\nmoved {}`,
    });
    expect(errors).toEqual([
      "override.tf:1 Missing base local value definition to override",
      "override.tf:2 Missing base provider configuration to override",
      "override.tf:3 Unsupported override",
      "override.tf:4 Cannot override 'moved' blocks",
    ]);
  });
});

describe("what Terrace cannot run still loads", () => {
  test("remote provisioners keep their types and connections", () => {
    const { module, errors } = moduleOf(
      'resource "a" "b" {;connection { host = var.a };provisioner "file" {};provisioner "remote-exec" {;connection {};};}',
    );
    const { provisioners, connection } = module.resources.get("a.b");
    expect(errors).toEqual([]);
    expect(connection.body.attributes.map(({ name }) => name)).toEqual(["host"]);
    expect(provisioners.map((one) => [one.type, one.connection !== undefined])).toEqual([
      ["file", false],
      ["remote-exec", true],
    ]);
  });

  test.each([
    ["cloud {}", "", "cloud"],
    ["cloud {}", 'backend "local" {}', "local"],
    ['backend "gcs" {}', "cloud {}", "cloud"],
    ["", 'cloud {};backend "local" {}', "cloud"],
  ])("%j, overridden by %j, is a backend of the type %s", (base, override, type) => {
    const { module, errors } = moduleOf({
      "main.tf": `terraform {;${base};}`,
      "override.tf": `terraform {;${override};}`,
    });
    expect([errors, module.backend.type]).toEqual([[], type]);
  });
});

test.each([
  ["cloud {}", "Duplicate cloud block"],
  ['backend "local" {}', "Conflicting 'cloud' and 'backend' configuration blocks are present"],
])("a cloud block and then %s", (second, summary) => {
  expect(moduleOf(`terraform {;cloud {};}\nterraform {;${second};}`).errors).toEqual([`main.tf:2 ${summary}`]);
});

const condition = (type, test, message = '"x"') =>
  `resource "a" "b" {;lifecycle {;${type} {;condition = ${test};error_message = ${message};};};}`;
const importing = (provider) => `resource "a" "b" {;${provider};};import {;to = a.b;id = "1";provider = a;}`;

test.each([
  [condition("precondition", "a.b[0].c"), ["Invalid reference in precondition"]],
  [condition("postcondition", "self.c", "a.b.c"), ["Invalid reference in postcondition"]],
  [condition("postcondition", "data.a.b.c && [for a in var.d : a.b][0]"), []],
  [importing(""), ["Invalid import provider argument"]],
  [importing("provider = a"), []],
  ["terraform { language = TF2021 }", []],
  ['terraform { language = "TF2021" }', ["Invalid language edition"]],
  ["terraform { language = TF2038 }", ["Unsupported language edition"]],
  ['terraform {;provider_meta "a" { b = [1, { c = "d" }] };}', []],
  [
    'terraform {;provider_meta "a" {;b = var.c;d = upper("e");};}',
    ["Variables not allowed", "Function calls not allowed"],
  ],
  ['terraform {;provider_meta "a" {;b {};};}', ['Unexpected "b" block']],
])("loading %s", (text, summaries) => {
  expect(moduleOf(text).errors).toEqual(summaries.map((summary) => `main.tf:1 ${summary}`));
});

test.each([
  ["gcs", []],
  ["floppy", ["Unsupported backend type"]],
])("the backend %s loads, and is checked in a root module", (type, summaries) => {
  const { module, errors } = moduleOf(`terraform {;backend "${type}" { colour = 1 };}`);
  expect([errors, checkRootModule(module).map(({ summary }) => summary)]).toEqual([[], summaries]);
});

describe("a variable's override", () => {
  const overridden = (base, override) =>
    moduleOf({ "main.tf": `variable "v" {;${base};}`, "override.tf": `\nvariable "v" {\n${override};}` });

  test.each([
    ["type = set(number);default = [80]", "type = bool", "override.tf:2"],
    ["default = null", "nullable = false", "override.tf:2"],
    ["type = number", 'default = "x"', "override.tf:2"],
    ["", 'type = number;default = "x"', "override.tf:3"],
    ['type = number;default = "x"', "default = 1", "main.tf:1"],
  ])("of %j by %j leaves an invalid default at %s", (base, override, place) => {
    expect(overridden(base, override).errors).toEqual([`${place} Invalid default value for variable`]);
  });

  test.each([
    ["type = string;default = 1", "type = any", '"1"'],
    ['type = object({ a = optional(string, "x") })', "default = {}", '{ a = "x" }'],
    [
      "type = object({ a = optional(number, 1) });default = {}",
      "type = object({ a = optional(string, 2) })",
      '{ a = "1" }',
    ],
  ])("of %j by %j gives the default %s", (base, override, expected) => {
    const { default: fallback } = overridden(base, override).module.variables.get("v");
    expect(formatLiteral(fallback).replace(/\s+/g, " ")).toBe(expected);
  });
});
