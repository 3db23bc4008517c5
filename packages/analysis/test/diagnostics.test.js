import fc from "fast-check";
import { expect, test } from "vitest";
import { marked, withCloud } from "./marked.js";

async function found(files, options = withCloud()) {
  const { workspace, path } = marked(files, options);
  workspace.setText(path, workspace.text(path));
  return summaries(workspace, path);
}

const summaries = async (workspace, path, options) =>
  (await workspace.diagnostics(path, options)).map(
    ({ summary, place }) => `${summary} at ${place && workspace.text(place.path).slice(place.start, place.end)}`,
  );

const WRONG = 'output "wrong" { value = var.absent }\n';
const ABSENT = "Reference to undeclared input variable at var.absent";

test.each([
  "locals {\n  a = [1, local.]\n}\n",
  "locals {\n  a = upper(\n}\n",
  'locals {\n  a = "open\n}\n',
  'resource "cloud_db" "a" {\n  name = \n}\n',
  'resource "cloud_db" "a" {\n  name = "a"\n  pass\n}\n',
  'resource "cloud_db" "a" {\n  name = "a"\n',
  'resource "cloud_db" "a\n',
  'variable "a" {\n  type = list(\n}\n',
  'module "a" {\n  source = \n}\n',
  "res\n",
])("finds the rest beside %j, and nothing that only follows from it", async (broken) => {
  const uses = /"a"|locals/.test(broken)
    ? { l: "local.a", r: "cloud_db.a.id", v: "var.a", m: "module.a.b" }[broken[0]]
    : 1;
  const all = await found(`${broken}\n${WRONG}output "uses" { value = ${uses} }\n`);
  expect(all).toEqual([expect.not.stringContaining("undeclared"), ABSENT]);
});

test("does not miss a declaration that a syntax error has swallowed", async () => {
  const files = {
    "main.tf": `${WRONG}output "b" { value = var.b }`,
    "b.tf": 'locals {\n a = <<E\n}\nvariable "b" {}\n',
  };
  expect(await found(files)).toEqual([expect.stringContaining("Unterminated"), ABSENT]);
});

test("does not blame a call for what its broken module has lost", async () => {
  const files = {
    "main.tf": `${WRONG}module "m" {\n  source = "./m"\n  b = 1\n}\noutput "c" { value = module.m.c }`,
    "m/main.tf": 'variable "a" { default = }\n/* variable "b" {}\noutput "c" { value = 1 }',
  };
  expect((await found(files)).filter((one) => !/^(Invalid expression|Argument or block)/.test(one))).toEqual([ABSENT]);
});

test("finds cycles, and says nothing of a provider without a schema", async () => {
  expect(await found("locals {\n  a = local.b\n  b = local.a\n}")).toEqual([
    expect.stringMatching(/^Cycle: local.a, local.b/),
  ]);
  const text = `terraform {
  required_providers { far = { source = "x/far" } }
}
provider "far" { any = 1 }
resource "far_thing" "a" { any = provider::far::f(var.absent) }
action "far_call" "a" {
  config { any = 1 }
}
output "a" { value = [far_thing.a.whatever, provider::far::g()] }`;
  expect(await found(text)).toEqual([ABSENT]);
});

test("asks a provider about each value once, and only to validate", async () => {
  const cloud = withCloud();
  const db = (name, value) => `resource "cloud_db" "${name}" { name = "${value}" }\n`;
  const { workspace } = marked(`provider "cloud" { region = "a" }\n${db("a", "taken")}`, cloud);
  expect(await summaries(workspace, "main.tf", { quick: true })).toEqual([]);
  expect(await summaries(workspace, "main.tf")).toEqual(['Name taken at "taken"']);
  workspace.setText("more.tf", db("b", "free"));
  expect(await summaries(workspace, "main.tf", { quick: true })).toEqual(['Name taken at "taken"']);
  await workspace.diagnostics("main.tf");
  await workspace.inlayHints("main.tf");
  expect(cloud.calls).toEqual(["validateProviderConfig", "validateResource", "validateResource"]);
});

test("checks an open variable file against the declarations, and test files as validate does", async () => {
  const main = 'variable "port" { type = number }';
  expect(await found({ "env/a.tfvars": 'port = "x"\nprot = 1', "main.tf": main })).toEqual([
    'Invalid value for input variable at "x"',
    "Value for undeclared variable at prot",
  ]);
  expect(await found({ "tests/a.tftest.hcl": 'run "a" { comand = plan }', "main.tf": main })).toEqual([
    "Unsupported argument at comand",
  ]);
});

test("follows changes of saved files once it is told, and forgets a closed text", async () => {
  const saved = { "main.tf": WRONG };
  const files = {
    readFile: (path) => saved[path],
    readFolder: (path) => (path === "." ? Object.keys(saved) : undefined),
  };
  const { workspace } = marked("", { files });
  expect(await summaries(workspace, "main.tf")).toEqual([ABSENT]);
  workspace.setText("new.tf", 'variable "absent" {}');
  expect(await summaries(workspace, "main.tf")).toEqual([]);
  workspace.close("new.tf");
  expect(await summaries(workspace, "main.tf")).toEqual([ABSENT]);
  saved["new.tf"] = 'variable "absent" {}';
  workspace.refresh(["new.tf"]);
  expect(await summaries(workspace, "main.tf")).toEqual([]);
});

const SOUND = `variable "a" { default = { b = ["é😀"] } }
locals { c = [for k, v in var.a : "\${k}-%{ if true }\${v[0]}%{ endif }"] }
module "m" { source = "./m" }
resource "cloud_db" "d" {
  for_each = toset(local.c)
  name     = try(each.key, module.m.o)
  dynamic "rule" {
    for_each = [1]
    content { port = rule.value }
  }
}
`;

test("no damage to a file makes a call reject or report a bug", async () => {
  const offsets = fc.nat(SOUND.length);
  const junk = fc.constantFrom(
    "",
    '"',
    "{",
    "}",
    "(",
    "[",
    ".",
    "${",
    "\n",
    "=",
    "<<E\n",
    "/*",
    "__proto__",
    "constructor",
    "local.c.x",
    "cloud_db.d.name[0]",
  );
  await fc.assert(
    fc.asyncProperty(offsets, fc.nat(12), junk, async (at, cut, text) => {
      const files = {
        "main.tf": SOUND.slice(0, at) + text + SOUND.slice(at + cut),
        "m/o.tf": 'output "o" { value = 1 }',
      };
      const { workspace } = marked(files, withCloud());
      expect(await summaries(workspace, "main.tf")).not.toContainEqual(expect.stringContaining("Internal error"));
      for (const method of ["hover", "completions", "signature", "definition", "references", "renameable"])
        await workspace[method]("main.tf", at + text.length);
      await Promise.all([
        workspace.inlayHints("main.tf"),
        workspace.symbols("main.tf"),
        workspace.rename("main.tf", at, "z"),
      ]);
    }),
  );
});

test("has a provider check an action", async () => {
  const cloud = withCloud();
  expect(await found('action "cloud_restart" "a" {\n  config { force = "a" }\n}', cloud)).toEqual([]);
  expect(cloud.calls).toEqual(["validateAction"]);
});

test("gives the quick ones while a provider has yet to answer", async () => {
  const never = () => new Promise(() => {});
  const installation = () => ({ providers: { schema: never, shared: never } });
  const { workspace } = marked(`${WRONG}resource "cloud_db" "a" {}`, { installation });
  expect(await summaries(workspace, "main.tf", { quick: true })).toEqual([ABSENT]);
});

test.each(["", 'source = "./m"'])("says once what a call with %j lacks", async (body) => {
  const files = { "main.tf": `module "m" { ${body} }`, "m/main.tf": 'variable "a" {}' };
  expect(await found(files)).toEqual([expect.stringContaining("Missing required argument")]);
});
