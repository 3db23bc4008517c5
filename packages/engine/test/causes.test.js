import { parseResourceInstance } from "@terrace/addrs";
import { causeSummaryToJson, explanationToJson } from "@terrace/plan";
import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { withFields } from "./fake-provider.js";
import { applied, Project, succeeded, textAt, thing } from "./project.js";

const named = ({ kind, subject, certainty }) =>
  `${kind === "variable" ? subject : kind}${{ certain: "", likely: "~", possible: "?" }[certainty]}`;
const causesIn = (groups) => groups.map(({ causes }) => causes.map(named).join(" "));

const VARIABLES = `
variable "a" { default = "a" };variable "b" { default = "b" };variable "key" { default = "x" }
variable "on" {;type = bool;default = true;}
variable "map" {;type = map(string);default = { x = "1", y = "2" };}
variable "more" {;type = map(string);default = {};}
variable "list" {;type = list(string);default = ["p", "q"];}
variable "tail" {;type = list(string);default = ["r"];}
locals { pair = { x = var.a, y = var.b } }
`;
const forcing = (expression, name = "it") =>
  `resource "terraform_data" "${name}" { triggers_replace = ${expression} }\n`;

async function causesAfter(text, variables) {
  const project = await applied(VARIABLES + text);
  project.variables = variables;
  return causesIn(await project.causes());
}

const B = { b: "new" };

test.each([
  ["[var.a, var.b]", B, "var.b"],
  ["local.pair", B, "var.b"],
  ['"${var.a}-${var.b}-${var.key}"', B, "var.b"],
  ['format("%s-%s", var.a, var.b)', B, "var.b"],
  ['format("${var.b}-${var.key}-%s", var.a)', B, "var.b"],
  ['join("-", [var.a, var.b, var.key])', B, "var.b"],
  ["jsonencode({ x = var.a, y = [var.key, var.b] })", B, "var.b"],
  ["merge({ k = var.a }, { k = var.b }, { l = var.key })", B, "var.b"],
  ["merge([for k, v in local.pair : { (k) = v }]...)", B, "var.b"],
  ["merge(var.map, var.more)", { more: '{ z = "3" }' }, "var.more"],
  ["merge(var.map, var.more).x", { map: '{ x = "3" }' }, "var.map~"],
  ['lookup(local.pair, "y", var.a)', B, "var.b"],
  ["local.pair[var.key]", { a: "new" }, "var.a"],
  ['{ x = "1", y = "2" }[var.key]', { key: "y" }, "var.key~"],
  ["var.map[var.key]", { key: "y" }, "var.key? var.map?"],
  ["var.on ? var.b : var.a", B, "var.b"],
  ['var.on ? "large" : "small"', { on: "false" }, "var.on~"],
  ["var.on ? var.b : var.a", { on: "false" }, "var.on? var.a?"],
  ["[for v in values(local.pair) : v][1]", B, "var.b"],
  ['{ for k, v in local.pair : k => "${v}/${var.key}" }', B, "var.b"],
  ['[for v in var.list : "${v}-${var.b}"]', B, "var.b"],
  ['[for v in var.list : "${v}-${var.b}"]', { list: '["p"]' }, "var.list~"],
  ["[{ id = var.a, n = var.key }, { id = var.b, n = var.key }][*].id", B, "var.b"],
  ["concat(var.list, var.tail)", { list: '["q"]' }, "var.list"],
  ["concat(var.list, var.tail)", { list: '["p"]' }, "var.list? var.tail?"],
  ["concat(var.list, var.tail)", { tail: '["r", "s"]' }, "var.tail"],
  ["flatten([[var.a], [[var.key, var.b]]])", B, "var.b"],
  ['zipmap(["x", "y"], [var.a, var.b]).y', B, "var.b"],
  ["toset([var.a, var.b])", B, "var.b~"],
  ["try(local.pair.z, var.b, var.a)", B, "var.b"],
  ["upper(var.b)", B, "var.b~"],
  ['md5("${var.a}${var.b}")', B, "var.a? var.b?"],
  ["sensitive(var.on) ? var.b : var.a", B, "var.on? var.b? var.a?"],
])("%s after %j is put down to %s", async (expression, variables, expected) => {
  expect(await causesAfter(forcing(expression), variables)).toEqual([expected]);
});

test.each([
  ['"${var.a}-v1"', '"${var.a}-v2"', "-v2"],
  ['{ x = var.a, y = "1" }', '{ x = var.a, y = "2" }', '"2"'],
  ['var.on ? "1" : "0"', 'var.on ? "2" : "0"', '"2"'],
  ["{ x = var.a, y = 1 }", "{ x = var.a }", "{ x = var.a }"],
])("%s rewritten as %s is an edit, and no variable's doing", async (before, after, place) => {
  const files = (expression) => `${VARIABLES}locals { it = ${expression} }\n${forcing("local.it")}`;
  const [{ causes }] = await (await applied(files(before))).write(files(after)).causes();
  expect([causes.map(named), textAt(causes[0].range)]).toEqual([["edit"], place]);
});

test("an override that was taken out is not passed off as an edit", async () => {
  const project = new Project(VARIABLES + forcing('merge({ x = "0" }, var.more)'));
  project.variables = { more: '{ x = "1" }' };
  await project.converge();
  project.write(project.files).variables = {};
  expect(causesIn(await project.causes())).toEqual(["var.more? edit?"]);
});

test("keys that go, and whatever reads all instances, are put down to what gives the keys", async () => {
  const text = `resource "terraform_data" "each" {;for_each = var.on ? toset(var.list) : [];input = var.a;}
    resource "terraform_data" "many" { count = length(var.list) }
    module "m" {;source = "./m";for_each = toset(var.list);}
    ${forcing("terraform_data.many[*].id")}${forcing("[for m in module.m : m.id]", "ids")}`;
  const project = await applied({
    "main.tf": VARIABLES + text,
    "m/main.tf": 'resource "terraform_data" "in" {};output "id" { value = terraform_data.in.id }',
  });
  project.variables = { list: '["p"]' };
  const groups = await project.causes();
  expect([causesIn(groups), groups[0].changes.length]).toEqual([["var.list"], 5]);
});

const CHAIN =
  thing("a", 'triggers_replace = "x"') +
  thing("b", "triggers_replace = fake_thing.a.id") +
  thing("c", "triggers_replace = fake_thing.b.id");
const drift = ({ fake: { objects } }, fields) => objects.set("a#1", withFields(objects.get("a#1"), fields));

test.each([
  ["drift", (project) => drift(project, { triggers_replace: Value.string("y") }), 3],
  ["drift", (project) => project.fake.objects.delete("a#1"), 2],
  ["edit", (project) => project.write(CHAIN.replace('"x"', '"y"')), 3],
  ["replace", () => ({ replace: [parseResourceInstance("fake_thing.a")] }), 3],
  [
    "taint",
    ({ state }) => {
      const instance = state.instances.get("fake_thing.a");
      state.put({ ...instance, current: { ...instance.current, tainted: true } });
    },
    3,
  ],
  ["destroy", () => ({ mode: "destroy" }), 3],
])("a cascade is put down to %s", async (kind, change, count) => {
  const project = await applied(CHAIN);
  const result = change(project);
  const request = ["replace", "destroy"].includes(kind) ? result : undefined;
  const groups = await project.causes(request);
  expect([causesIn(groups), groups[0].changes.length]).toEqual([[kind], count]);
  if (kind !== "destroy")
    expect(succeeded(await project.explain("fake_thing.c", request)).explanation.chains[0].cause).toMatchObject({
      kind,
      subject: expect.stringContaining("fake_thing.a"),
    });
});

test("drift that is set back is not blamed for a reader's change", async () => {
  const project = await applied(
    VARIABLES + thing("a", 'input = "x"') + thing("b", 'triggers_replace = md5("${fake_thing.a.input}${var.b}")'),
  );
  drift(project, { input: Value.string("y") });
  project.variables = B;
  expect(causesIn(await project.causes())).toEqual(["var.b~"]);
});

test("an attribute that the provider now reads differently is drift", async () => {
  const project = await applied(thing("a") + thing("b", "triggers_replace = fake_thing.a.output"));
  drift(project, { output: Value.string("moved") });
  expect(causesIn(await project.causes())).toEqual(["drift"]);
});

test("a moved key is the cause where the key is used", async () => {
  const block = (key) =>
    `resource "terraform_data" "a" {;for_each = toset(["${key}"]);triggers_replace = "n-\${each.key}";}\n`;
  const project = (await applied(block("x"))).write(
    `${block("y")}moved {;from = terraform_data.a["x"];to = terraform_data.a["y"];}`,
  );
  expect(causesIn(await project.causes())).toEqual(["key"]);
});

test("a removed module is one cause, and a data source is named as one", async () => {
  const inner = { "m/main.tf": thing("x") + thing("y") };
  const reader = `data "fake_thing" "d" { name = "d" }\n${thing("r", "triggers_replace = data.fake_thing.d.output")}`;
  const project = await applied({ "main.tf": `module "m" { source = "./m" }\n${reader}`, ...inner });
  const groups = await project.write(reader).causes();
  expect(groups.map(({ causes: [{ kind, subject }], changes }) => [kind, subject, changes.length])).toEqual([
    ["edit", "module.m", 2],
    ["data", "data.fake_thing.d", 1],
  ]);
});

test("no key or value of a secret is shown", async () => {
  const project = new Project(
    `variable "s" {;type = map(string);sensitive = true;}\n${forcing("{ for k, v in var.s : k => v }")}${forcing("terraform_data.it.triggers_replace", "next")}`,
  );
  project.variables = { s: '{ hush1 = "hush2" }' };
  await project.converge();
  project.variables = { s: '{ hush1 = "hush3", hush4 = "x" }' };
  const groups = await project.causes();
  const { explanation } = await project.explain("terraform_data.next");
  expect(groups.flatMap(({ causes }) => causes.map(({ subject }) => subject))).toEqual(["var.s"]);
  expect(causeSummaryToJson({ groups }) + explanationToJson(explanation)).not.toContain("hush");
});

test("an unknown member that merge overrules is never the reason for the whole", async () => {
  const project = new Project(
    `${thing("a")}${thing("b")}locals { all = merge({ k = fake_thing.a.id }, { k = fake_thing.b.id }) }`,
  );
  expect((await project.explain("local.all")).explanation.chains[0].steps.at(-1).subject).toBe("fake_thing.b.id");
});

test("a long cascade does not overflow the stack", async () => {
  const length = 4000;
  const locals = Array.from({ length }, (_, at) => `l${at + 1} = local.l${at}`).join("\n");
  const project = await applied(`${VARIABLES}locals {;l0 = var.b;${locals};}\n${forcing(`local.l${length}`)}`);
  project.variables = B;
  const [{ steps, cause }] = (await project.explain("terraform_data.it")).explanation.chains;
  expect([steps.length, cause.subject]).toEqual([length + 3, "var.b"]);
});

test("an edited default of an optional attribute is placed at its variable", async () => {
  const files = (size) => ({
    "main.tf": `${VARIABLES}module "m" {;source = "./m";in = { zone = var.a };}`,
    "m/main.tf": `variable "in" { type = object({ zone = string, size = optional(number, ${size}) }) }\n${forcing("var.in.size")}`,
  });
  const [{ causes }] = await (await applied(files(1))).write(files(2)).causes();
  expect([causes.map(named), textAt(causes[0].range)]).toEqual([["edit"], 'variable "in"']);
});

test("an explanation can be logged without its files", async () => {
  const project = await applied(`# hush\n${CHAIN}`);
  const { explanation } = await project.explain("fake_thing.c", { replace: [parseResourceInstance("fake_thing.a")] });
  expect(JSON.stringify(explanation)).not.toContain("hush");
});

test("a list of suspects that is cut short says so", async () => {
  const names = Array.from({ length: 12 }, (_, index) => `s${index}`);
  const text = names.map((name) => `variable "${name}" { default = "x" }\n`).join("");
  const [causes] = await causesAfter(text + forcing(`md5(join("", [${names.map((name) => `var.${name}`)}]))`), {
    s11: "y",
  });
  expect(causes).toMatch(/^var.s0\? .*var.s7\? undetermined\?$/);
});
