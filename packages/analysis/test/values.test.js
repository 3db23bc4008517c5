import { expect, test } from "vitest";
import { marked, withCloud } from "./marked.js";

async function hover(files, options = withCloud()) {
  const { workspace, path, offset } = marked(files, options);
  return (await workspace.hover(path, offset))?.parts.map(({ text }) => text);
}

async function hints(files, path = "main.tf", options = withCloud()) {
  return (await marked(files, options).workspace.inlayHints(path)).map(({ label }) => label);
}

const STAGE = 'variable "stage" {\n  description = "Where it runs."\n  default = "dev"\n}\n';

test("shows a declaration and its value", async () => {
  expect(await hover(`${STAGE}locals { a = upper(var.st‸age) }`)).toEqual([
    "var.stage: string",
    "Where it runs.",
    '"dev"',
  ]);
  expect(await hover(`${STAGE}locals { ‸a = upper(var.stage) }`)).toEqual(["local.a: string", '"DEV"']);
  const [signature, , value] = await hover(`${STAGE}locals { a = up‸per(var.stage) }`);
  expect([signature, value]).toEqual(["upper(str string) string", '"DEV"']);
  expect(await hover(`${STAGE}locals { a = "in‸ \${var.stage}" }`)).toEqual(['"in dev"']);
  expect(await hover(`locals { a = "pla‸in" }`)).toBeUndefined();
  expect(await hover('resource "cloud_db" "a" { na‸me = "x" }')).toEqual([
    "name: string",
    "What it is *called*.",
    '"x"',
  ]);
});

test("says why a value is unknown", async () => {
  expect((await hover('variable "a" {}\nlocals { ‸b = "${var.a}!" }')).at(-1)).toBe(
    "var.a has not been given a value.",
  );
  const found = await hover('resource "cloud_db" "a" { name = "x" }\nlocals { b = cloud_db.a.i‸d }');
  expect(found).toEqual(["cloud_db.a.id: string", "(unknown)", expect.stringContaining("cloud_db.a.id")]);
});

const CALLED = {
  "main.tf": 'module "site" {\n  source = "./site"\n  for_each = { eu = 1, us = 2 }\n  copies = each.value\n}\n',
  "site/main.tf":
    'variable "copies" {}\nresource "cloud_db" "a" {\n  count = var.copies\n  name = "db-${count.index}"\n}\n',
};

test("shows a module as its callers instantiate it", async () => {
  const at = (from, to) => hover({ ...CALLED, "site/main.tf": CALLED["site/main.tf"].replace(from, to) });
  expect((await at('"copies"', '"cop‸ies"')).at(-1)).toBe(
    '# module.site["eu"].var.copies\n1\n# module.site["us"].var.copies\n2',
  );
  expect(await at('"a"', '"‸a"')).toEqual([
    "3 instances.",
    ['["eu"].cloud_db.a[0]', '["us"].cloud_db.a[0]', '["us"].cloud_db.a[1]']
      .map((rest) => `module.site${rest}`)
      .join("\n"),
  ]);
  expect(await hints(CALLED)).toEqual(['2 instances: "eu", "us"', "= 1 | 2"]);
  expect(await hints(CALLED, "site/main.tf")).toEqual(["3 instances", '= "db-0" | "db-1"']);
});

test("draws a hint for what is not written out, also in a broken file", async () => {
  const text = `${STAGE}variable "n" {}
locals {
  plain = ["a"]
  tags = {
    Name  = "web-\${var.stage}"
    Fixed = "x"
  }
  broken = upper(
}
resource "cloud_db" "a" {
  count      = var.n
  name       = local.tags.Name
  depends_on = [cloud_db.b]
}
resource "cloud_db" "b" {
  count = 0
  name  = var.stage
}
`;
  expect(await hints(text)).toEqual([
    '= "web-dev"',
    "instances not known: var.n has not been given a value",
    '= "web-dev"',
    "no instances",
  ]);
});

test("does not expand a count that would stall the editor", async () => {
  const text = 'resource "cloud_db" "a" {\n  count = 900000\n  name = "a${count.index}"\n}\n';
  expect((await hints(text))[0]).toBe("too many instances to show");
});

test("takes values from the variable files, and from the chosen one", async () => {
  const files = {
    "main.tf": `${STAGE}output "a" { value = var.stage }`,
    "terraform.tfvars": 'stage = "auto"',
    "env/prod.tfvars": 'stage = "prod"',
    "other/main.tf": "",
    "other/its.tfvars": "",
  };
  const { workspace } = marked(files);
  const shown = async () => (await workspace.inlayHints("main.tf"))[0]?.label;
  expect(await shown()).toBe('= "auto"');
  expect(await workspace.variableFiles("main.tf")).toEqual({ root: ".", available: ["env/prod.tfvars"] });
  workspace.choose({ variableFile: "env/prod.tfvars" });
  expect(await shown()).toBe('= "prod"');
  workspace.setText("env/prod.tfvars", 'stage = "unsaved"');
  expect(await shown()).toBe('= "unsaved"');
  workspace.setText("env/prod.tfvars", 'stage = "half');
  expect(await shown()).toBeUndefined();
  workspace.chooseVariableFile(".", undefined);
  expect(await shown()).toBe('= "auto"');
});

test("finds the root module of a file", async () => {
  const call = (source) => `module "a" { source = "${source}" }`;
  const files = {
    "envs/dev/main.tf": call("../../modules/app"),
    "envs/prod/main.tf": call("../../modules/app"),
    "envs/prod/.terraform/environment": "",
    "modules/app/main.tf": call("../db"),
    "modules/db/main.tf": "",
    "modules/unused/main.tf": "",
    "modules/unused/examples/simple/main.tf": call("../.."),
  };
  const { workspace } = marked(files);
  expect(await workspace.rootOf("modules/db/main.tf")).toBe("envs/prod");
  expect(await workspace.rootOf("modules/unused/main.tf")).toBe("modules/unused");
  workspace.choose({ root: "envs/dev/" });
  expect(await workspace.rootOf("modules/db/main.tf")).toBe("envs/dev");
  expect(await workspace.rootOf("envs/prod/main.tf")).toBe("envs/prod");
});

test("no answer at any offset holds a secret, and each is plain data", async () => {
  const files = {
    "main.tf": `variable "token" { sensitive = true }
variable "keyed" { sensitive = true }
variable "typed" {
  type      = map(number)
  sensitive = true
}
variable "brief" {
  default   = "HUSH"
  ephemeral = true
}
provider "cloud" { key = upper("hush") }
provider "unknown" { password = upper("hush") }
locals {
  a = { open = 1, shut = var.token, more = [var.brief] }
  b = [for key, value in var.keyed : "\${key}\${value}"]
  c = [cloud_db.a.password, cloud_db.a.rule[0].token, cloud_db.a, module.m.out]
  d = var.keyed.absent
  e = tonumber(var.token)
}
resource "cloud_db" "a" {
  name     = var.token
  password = upper("hush")
  rule {
    port  = 1
    token = upper("hush")
  }
}
resource "cloud_db" "b" {
  for_each = var.keyed
  name     = each.key
}
module "m" {
  source = "./m"
  inner  = upper("hush")
}
output "o" {
  value     = upper("hush")
  sensitive = true
}
`,
    "m/main.tf": 'variable "inner" { sensitive = true }\noutput "out" { value = var.inner }',
    "terraform.tfvars": 'token = "HUSH"\nkeyed = { HUSH = "HUSH" }\ntyped = { HUSH = "HUSH" }\ntokne = "HUSH"',
    "a.tftest.hcl": 'variables { token = "HUSH" }',
  };
  const { workspace } = marked(files, withCloud());
  const answers = [];
  for (const [path, text] of Object.entries(files)) {
    workspace.setText(path, text);
    answers.push(await workspace.diagnostics(path), await workspace.inlayHints(path), await workspace.symbols(path));
    for (let offset = 0; offset < text.length; offset++) {
      answers.push(await workspace.hover(path, offset));
      if (text[offset - 1] === ".") answers.push(await workspace.completions(path, offset));
    }
  }
  expect(answers.filter((answer) => JSON.stringify(answer)?.includes("HUSH"))).toEqual([]);
  expect(JSON.stringify(answers)).toContain("{ more = [(sensitive value)], open = 1, shut = (sensitive value) }");
  expect(structuredClone(answers)).toStrictEqual(answers);
});
