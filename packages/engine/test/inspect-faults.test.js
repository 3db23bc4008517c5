import { BUILT_IN_PROVIDER } from "@terrace/addrs";
import { loadConfiguration, loaderFromFiles } from "@terrace/config";
import { builtInProvider, inProcessPool } from "@terrace/providers";
import { State } from "@terrace/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect, plan, validate } from "../src/index.ts";

const GOOD = {
  "main.tf": 'resource "t" "good" { acl = "open" }\nmodule "m" { source = "./m" }\n',
  "m/main.tf": 'resource "t" "inner" {}\n',
};
const FAULTS = [
  ["a syntax error", "locals {\n a =\n}\n", ["error"], false],
  ["an undeclared name", "locals { a = var.missing }", ["error"], true],
  ["a cycle", "locals {\n a = local.b\n b = local.a\n}", ["error"], true],
  ["a missing module", 'module "vpc" { source = "acme/vpc/aws" }', ["error"], false],
  ["a module that calls itself", 'module "a" { source = "./loop" }', ["error"], false],
  ["a version pin", 'terraform { required_version = "~> 1.5.0" }', ["warning"], true],
  ["a cloud block", "terraform {\n cloud {}\n}", [], true],
  ["a provisioner", 'resource "t" "p" {\n provisioner "remote-exec" { inline = [] }\n}', [], true],
  ["a wrong count", 'resource "t" "c" { count = -1 }', ["error"], true],
];
const LOOP = { "loop/main.tf": 'module "a" { source = "./" }\nmodule "b" { source = "./" }' };
const severities = ({ diagnostics }) => diagnostics.map(({ severity }) => severity);
const addresses = (entries) => entries.map(({ address }) => address);

test.each(FAULTS)("%s costs only its own part", async (_, text, expected, complete) => {
  const found = await inspect({ ...GOOD, ...LOOP, "a.tf": text });
  expect(addresses(found.resources)).toEqual(expect.arrayContaining(["t.good", "module.m.t.inner"]));
  expect([severities(found), found.complete]).toEqual([expected, complete]);
});

test.each(FAULTS.filter(([, , expected]) => expected.length > 0))(
  "a tolerant tree with %s is not run",
  async (_, text) => {
    const loader = loaderFromFiles({ ...LOOP, "a.tf": text.replace('"t"', '"terraform_data"') });
    const { tree } = await loadConfiguration({ loader, given: new Map(), workspace: "default", tolerant: true });
    const providers = () => inProcessPool(new Map([[BUILT_IN_PROVIDER, builtInProvider()]]));
    const environment = { tree, workspace: "default" };
    const planned = await plan({ ...environment, providers: providers() }, { state: new State() });
    expect([severities(planned)[0], planned.plan?.applyable ?? false]).toEqual(["error", false]);
    expect((await validate({ ...environment, providers: providers() }))[0].severity).toBe("error");
  },
);

test("a block whose keys fail is listed once, in that instance of its module alone", async () => {
  const found = await inspect({
    "main.tf":
      'module "m" {\n source = "./m"\n count = 2\n n = count.index - 1\n}\nmodule "x" {\n source = "./m"\n for_each = 1\n n = 1\n}',
    "m/main.tf": 'variable "n" {}\nresource "t" "a" { count = var.n * 2 + 1 }',
  });
  expect(addresses(found.resources)).toEqual([
    "module.m[0].t.a[*]",
    "module.m[1].t.a[0]",
    ...[0, 1, 2].map((n) => `module.x[*].t.a[${n}]`),
  ]);
});

test("a cycle through a module leaves its other values known", async () => {
  const found = await inspect({
    "main.tf":
      'module "m" {\n source = "./m"\n in = module.m.out\n}\nresource "t" "a" {\n x = module.m.out\n y = module.m.fixed\n}',
    "m/main.tf": 'variable "in" {}\noutput "out" { value = var.in }\noutput "fixed" { value = 1 }',
  });
  expect(found.resources[0]).toMatchObject({ values: { y: 1 }, unknown: { x: true } });
});

test.each(["sensitive = tru e", "sensitve = true", 'sensitive "true"'])(
  "a variable with %s shows no value",
  async (line) => {
    const found = await inspect({
      "main.tf": `variable "key" {\n ${line}\n}\nresource "t" "a" {\n key = var.key\n b = = \n}`,
      "terraform.tfvars": 'key = "hunter2"',
    });
    expect(found.resources[0].unknown.key).toBe(true);
    expect(JSON.stringify(found)).not.toContain("hunter2");
  },
);

test("after a broken file of variables, a default is not taken for the value", async () => {
  const files = { "main.tf": 'variable "a" { default = 1 }\nvariable "b" {}', "terraform.tfvars": "a = = 2" };
  const { variables } = await inspect(files, { variables: { b: 3 } });
  expect(variables).toMatchObject([{ unknown: true }, { value: 3 }]);
});

test("modules are listed, and what a missing one gives is unknown", async () => {
  const text =
    'module "vpc" {\n source = "acme/vpc/aws"\n version = "~> 5.0"\n}\nlocals { id = try(module.vpc.id, "x") }';
  const { modules, locals } = await inspect({ ...GOOD, "a.tf": text });
  expect(modules).toMatchObject([
    {
      address: "module.vpc",
      source: "acme/vpc/aws",
      version: "~> 5.0",
      installed: false,
      block_range: { end: { line: 4 } },
    },
    { address: "module.m", source: "./m", version: null, installed: true },
  ]);
  expect(locals[0].unknown).toBe(true);
});

test("the root may be a folder among the files, and an empty one is not complete", async () => {
  const files = {
    "infra/main.tf":
      'variable "v" {}\nmodule "m" { source = "../m" }\nlocals { it = [var.v, path.module, file("a.txt"), module.m.o] }',
    "infra/terraform.tfvars": "v = 1",
    "infra/a.txt": "a",
    "m/main.tf": 'output "o" { value = file("${path.module}/b.txt") }',
    "m/b.txt": "b",
  };
  const { locals, complete } = await inspect(files, { root: "./infra/" });
  expect([locals[0].value, locals[0].range.filename, complete]).toEqual([[1, ".", "a", "b"], "infra/main.tf", true]);
  expect(await inspect(files)).toMatchObject({ complete: false, diagnostics: [{ summary: "No configuration files" }] });
});

const RULES = `variable "more" {}
resource "t" "a" {
  name = "a"
  rule { port = 1 }
  dynamic "rule" {
    for_each = [2, 3]
    content {
      port = rule.value
    }
  }
  dynamic "open" {
    for_each = var.more
    content {}
  }
}`;

test("ranges have the shape of the values", async () => {
  const [{ range, block_range, ranges }] = (await inspect({ "main.tf": RULES })).resources;
  expect([range.end.line, block_range.end.line, ranges.name.start.line, ranges.open.start.line]).toEqual([
    2, 15, 3, 11,
  ]);
  expect(ranges.rule.map(({ port }) => port.start.line)).toEqual([4, 8, 8]);
});

test("whatever is cut out of one file, the others are listed and any place can be asked about", async () => {
  const offset = fc.nat(RULES.length);
  await fc.assert(
    fc.asyncProperty(offset, fc.nat(12), offset, async (start, length, asked) => {
      const found = await inspect({ ...GOOD, "a.tf": RULES.slice(0, start) + RULES.slice(start + length) });
      expect(addresses(found.resources)).toEqual(expect.arrayContaining(["t.good", "module.m.t.inner"]));
      expect(found.diagnostics.map(({ summary }) => summary)).not.toContain("Internal error");
      expect(await found.valueAt("a.tf", asked)).toBeInstanceOf(Array);
    }),
  );
});
