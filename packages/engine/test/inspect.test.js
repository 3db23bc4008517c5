import { expect, test } from "vitest";
import { inspect } from "../src/index.ts";

const RESOURCES = `
resource "t" "one" {
  name = "a"
  zone = null
  rule { port = 80 }
  dynamic "none" {
    for_each = []
    content {}
  }
}
resource "t" "other" { size = [1] }
resource "t" "many" {
  count = 2
  name  = count.index == 0 ? "m0" : "m1"
}
resource "t" "keyed" {
  for_each = { for item in t.many : item.name => item }
  name     = each.value.name
  parent   = each.value.id
}
module "m" {
  source = "./m"
  whole  = t.one
  typed  = t.one
}`;
const MODULE = `
variable "whole" {}
variable "typed" { type = object({ name = string, id = string, size = optional(number, 1) }) }
output "whole" { value = var.whole }
output "typed" { value = var.typed }`;

async function localOf(expression) {
  const found = await inspect({ "main.tf": `${RESOURCES}\nlocals { it = ${expression} }`, "m/main.tf": MODULE });
  expect(found.diagnostics).toEqual([]);
  return found.locals[0];
}

test.each([
  ["t.one.name", "a"],
  ["t.one.rule[0].port", 80],
  ["t.many[*].name", ["m0", "m1"]],
  ["tolist(t.many)[1].name", "m1"],
  ["[for item in values(t.keyed) : item.name]", ["m0", "m1"]],
  ['lookup(t.one, "name", "x")', "a"],
  ["try(t.many[0], null).name", "m0"],
  ['try(t.many[5].name, "x")', "x"],
  ["one(t.one[*]).name", "a"],
  ["(true ? t.one : t.other).name", "a"],
  ["length(concat([t.one], [t.other], t.many))", 4],
  ["length(tolist([t.one, t.other]))", 2],
  ["merge(t.one, { id = 1 }).id", 1],
  ["module.m.whole.name", "a"],
  ["module.m.typed.name", "a"],
  ["t.one == null", false],
])("%s is known", async (expression, value) => {
  expect(await localOf(expression)).toMatchObject({ value, unknown: false });
});

test.each([
  "t.one",
  "t.one.id",
  't.one["a${"rn"}"]',
  "t.one.zone",
  "t.one.none",
  "t.one.rule[0].id",
  'try(t.one.rule.port, "x")',
  't.keyed["m0"].parent',
  'lookup(t.one, "id", "x")',
  'try(t.one.id, "x")',
  "can(t.one.id)",
  "keys(t.one)",
  "values(t.one)",
  "length(t.one)",
  "jsonencode([t.one])",
  "yamlencode(t.many)",
  "tomap(t.many[0])",
  "[for key, _ in t.one : key]",
  "merge({ id = 1 }, t.one).id",
  "t.one == t.other",
  "contains([t.one], t.other)",
  "length(distinct(t.many))",
  "(true ? t.one : t.other).size",
  "module.m.whole.id",
  "module.m.typed.size",
  "timestamp()",
])("%s is unknown", async (expression) => {
  expect(await localOf(expression)).toMatchObject({ value: undefined, unknown: true });
});

test("a block whose count is unknown appears once, with what is known of it", async () => {
  const text = 'variable "n" {}\nresource "t" "a" {\n count = var.n\n fixed = 1\n mixed = [count.index, 2]\n}';
  expect((await inspect({ "main.tf": text })).resources).toMatchObject([
    {
      address: "t.a[*]",
      instances_unknown: true,
      values: { fixed: 1, mixed: [null, 2] },
      unknown: { mixed: [true, false] },
    },
  ]);
  expect((await inspect({ "main.tf": text }, { variables: { n: 2 } })).resources).toHaveLength(2);
});

test("sensitive and ephemeral values are left out, wherever they go", async () => {
  const found = await inspect({
    "terraform.tfvars": 'key = "hunter2"',
    "main.tf": `variable "key" { sensitive = true }
      resource "t" "a" { tags = { open = 1, key = var.key } }
      ephemeral "t" "e" { name = "n" }
      resource "t" "b" { copy = upper(t.a.tags.key) }
      locals { all = [t.a, { (var.key) = 1 }, ephemeral.t.e.name] }`,
  });
  const [a, b] = ["t.a", "t.b"].map((name) => found.resources.find(({ address }) => address === name));
  expect([a.values, a.sensitive, b.sensitive]).toEqual([
    { tags: { open: 1 } },
    { tags: { key: true } },
    { copy: true },
  ]);
  expect(found.locals[0].sensitive).toEqual([true, true, true]);
  expect(JSON.stringify(found)).not.toMatch(/hunter2/i);
});

test("functions read the given files, and installed modules are used", async () => {
  const files = {
    "main.tf": 'module "m" { source = "a/b/c" }\noutput "o" { value = [module.m.text, fileset(".", "vendor/*.txt")] }',
    "vendor/main.tf": 'output "text" { value = templatefile("${path.module}/t.txt", { n = 1 }) }',
    "vendor/t.txt": "n=${n}",
  };
  expect((await inspect(files)).diagnostics[0].summary).toBe("Module not installed");
  const { outputs } = await inspect(files, { installed: { m: { directory: "vendor" } } });
  expect(outputs[0].value).toEqual(["n=1", ["vendor/t.txt"]]);
});

test("a failed argument is an error unless it reads a resource, and the others stay known", async () => {
  const run = (bad) =>
    inspect({ "main.tf": `resource "t" "a" { o = {} }\nresource "t" "b" {\n ok = 1\n bad = ${bad}\n}` });
  const { resources, diagnostics } = await run('1 + "x"');
  expect([resources[1].values, resources[1].unknown, diagnostics[0].severity]).toEqual([
    { ok: 1 },
    { bad: true },
    "error",
  ]);
  expect((await run("t.a.o.computed")).diagnostics).toMatchObject([{ severity: "warning" }]);
  expect((await run("t.absent.id")).diagnostics).toMatchObject([{ severity: "error" }]);
});

const VARIABLE_FILES = [
  ["terraform.tfvars", '# größe\n名前 = "Ελλάδα"\n'],
  ["terraform.tfvars.json", '{\n"名前": "Ελλάδα"\n}\n'],
];

test.each(VARIABLE_FILES)(
  "%s reads alike with a byte-order mark or CRLF, and names other encodings",
  async (name, text) => {
    const run = (bytes) => inspect({ "main.tf": 'variable "名前" {}\nlocals { it = var.名前 }', [name]: bytes });
    for (const variant of [text, `\ufeff${text}`, text.replaceAll("\n", "\r\n")])
      expect((await run(Buffer.from(variant))).locals[0].value).toBe("Ελλάδα");
    const wide = () => Buffer.from(`\ufeff${text}`, "utf16le");
    expect((await run(wide())).diagnostics[0].detail).toContain("UTF-16");
    expect((await run(wide().swap16())).diagnostics[0].detail).toContain("UTF-16");
    const latin = Buffer.from(text.replace("名前", "name").replace("Ελλάδα", "é"), "latin1");
    expect((await run(latin)).diagnostics[0].detail).toContain("Latin-1");
  },
);
