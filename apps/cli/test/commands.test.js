import { mkdirSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const MAIN =
  'variable "v" { default = "one" }\nresource "terraform_data" "a" { input = var.v }\noutput "o" { value = var.v }\n';
const failed = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

test("help lists commands and flags, and a wrong command is named", async () => {
  const { run } = sandbox();
  expect(await run("-help")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ {2}plan +Show/m) });
  expect((await run("plan -help")).stdout).toMatch(/^ {2}-refresh=false +Trust/m);
  expect(await run("state lsit")).toMatchObject(failed('Did you mean "list"?'));
  expect(await run("stacks")).toMatchObject(failed('does not have Terraform\'s "stacks"'));
  expect(await run("plan")).toMatchObject(failed("No configuration files"));
});

test("apply asks for a missing variable and for approval, and goes ahead only on yes", async () => {
  const { run, has } = sandbox({ "main.tf": MAIN.replace('default = "one"', "") });
  expect(await run("apply", { input: "typed\ny\n" })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Apply cancelled."),
  });
  expect(await run("apply -var v=1")).toMatchObject(failed("No approval"));
  expect(await run("plan", { input: "typed\n", env: { TF_INPUT: "0" } })).toMatchObject(
    failed("No value for required variable"),
  );
  expect(has("terraform.tfstate")).toBe(false);
  expect((await run("apply", { input: "typed\nyes\n" })).stdout).toMatch(
    /1 added, 0 changed, 0 destroyed\.\n\nOutputs:\n\no = "typed"\n$/,
  );
});

test("-json is a stream of events and nothing else", async () => {
  const { stdout, stderr } = await sandbox({ "main.tf": MAIN }).run("apply -json -auto-approve");
  const events = stdout.trimEnd().split("\n").map(JSON.parse);
  expect(events.map(({ type }) => type).join(" ")).toBe(
    "version planned_change change_summary outputs apply_start apply_complete change_summary outputs",
  );
  expect(events.at(-1).outputs).toEqual({ o: { sensitive: false, type: "string", value: "one" } });
  expect(stderr).toBe("");
});

test("colour is only for terminals and those who ask", async () => {
  const { run } = sandbox({ "main.tf": MAIN });
  const coloured = async (line, env) => (await run(line, { env })).text.includes("\x1b[");
  expect(await coloured("plan")).toBe(false);
  expect(await coloured("plan", { FORCE_COLOR: "1" })).toBe(true);
  expect(await coloured("plan -no-color", { FORCE_COLOR: "1" })).toBe(false);
});

test("a saved plan is private, fixed, and good for one apply in its own workspace", async () => {
  const { run, write, path } = sandbox({ "main.tf": MAIN });
  expect((await run("plan -out=p -var v=planned -detailed-exitcode")).code).toBe(2);
  expect(statSync(path("p")).mode & 0o777).toBe(0o600);
  write({ "main.tf": "broken {" });
  expect(await run("apply -var v=other p")).toMatchObject(failed("Can't change variable"));
  expect(await run("apply p", { env: { TF_WORKSPACE: "blue" } })).toMatchObject(failed("another workspace"));
  expect((await run("apply -var v=planned -destroy -target=terraform_data.z p")).stdout).toMatch(
    /not made with this -destroy and -target.*o = "planned"/s,
  );
  expect(await run("apply p")).toMatchObject(failed("stale"));
});

describe("an error never shows a sensitive variable's value", () => {
  const SECRET =
    'variable "s" {\n  type = list(number)\n  sensitive = true\n}\nvariable "n" {\n  type = number\n  default = 1\n}\n';
  test.each([
    ["of the wrong type", "plan", { "terraform.tfvars": 's = "hunter2"' }],
    ["beside another's mistake", "plan", { "terraform.tfvars.json": '{"s": "hunter2", "n": "x"}' }],
    ["in a broken file", "plan", { "terraform.tfvars": 's = "hunter2' }],
    ["under a mistyped name", "plan", { "terraform.tfvars": 'ss = "hunter2"' }],
    ["in a broken flag", 'plan -var s=["hunter2"', {}],
    ["in a flag with no name", "plan -var hunter2", {}],
    ["in JSON", "plan -json", { "terraform.tfvars": 's = "hunter2"' }],
  ])("%s", async (_, line, files) => {
    const { code, text } = await sandbox({ "main.tf": SECRET, ...files }).run(line);
    expect(code).toBe(1);
    expect(text).toContain("Error: ");
    expect(text).not.toContain("hunter2");
  });

  test("while other lines of the file are shown", async () => {
    const { run } = sandbox({ "main.tf": SECRET, "terraform.tfvars": 's = [1]\nn = "many"\n' });
    expect(await run("plan")).toMatchObject(failed('n = "many"'));
  });
});

test("a backend is recorded as Terraform records it, and its state moves only when asked", async () => {
  const backend = (path) => ({ "backend.tf": `terraform {\n  backend "local" { path = "${path}" }\n}\n` });
  const { run, write, read } = sandbox({ "main.tf": MAIN, ...backend("x.tfstate") });
  expect(await run("plan")).toMatchObject(failed("terrace init"));
  await run("init");
  expect(JSON.parse(read(".terraform/terraform.tfstate")).backend).toEqual({
    type: "local",
    config: { path: "x.tfstate", workspace_dir: null },
    hash: 2326359980,
  });
  await run("apply -auto-approve");
  write(backend("y.tfstate"));
  expect(await run("output")).toMatchObject(failed("terrace init"));
  expect(await run("init")).toMatchObject(failed("-migrate-state"));
  await run("init -force-copy");
  expect((await run("output -raw o")).stdout).toBe("one");
  expect(read("y.tfstate")).toContain(JSON.parse(read("x.tfstate")).lineage);
});

test("the console reads entries of several lines, and prints the last value", async () => {
  const { stdout } = await sandbox({ "main.tf": MAIN }).run("console", { input: '"("\n[\n  var.v,\n][0]\n' });
  expect(stdout).toBe('"one"\n');
});

test("-chdir may be repeated, moves the files that flags name, and must name a directory", async () => {
  const { run, has } = sandbox({ "a/b/main.tf": MAIN, "a/b/x.tfvars": 'v = "two"' });
  expect((await run("-chdir=a -chdir=b plan -var-file=x.tfvars -out=saved")).stdout).toContain('"two"');
  expect((await run("-chdir=a/b apply -state=other.tfstate saved")).code).toBe(0);
  expect((await run("-chdir=a/b output -state=other.tfstate -raw o")).stdout).toBe("two");
  expect(["a/b/saved", "a/b/other.tfstate"].every(has)).toBe(true);
  expect(await run("-chdir=a/b/main.tf plan")).toMatchObject(failed("Cannot work in a/b/main.tf: ENOTDIR"));
});

test.each(["fmt", "fmt -", "validate -json", "inspect -json", "init -json"])(
  "%s hides a broken backend",
  async (line) => {
    const input = 'terraform {\n  backend "azurerm" {\n    access_key = "hunter2" x\n  }\n}\n';
    const { code, text } = await sandbox({ "main.tf": input }).run(line, { input });
    expect(code).not.toBe(0);
    expect(text).toMatch(/line 3|"line": ?3/);
    expect(text).not.toContain("hunter2");
  },
);

test("TF_LOG shows where a fault arose", async () => {
  const { run, path } = sandbox({ "main.tf": MAIN });
  mkdirSync(path(".terraform/environment"), { recursive: true });
  const stack = /EISDIR.*\n\s+at /;
  expect((await run("plan")).stderr).not.toMatch(stack);
  expect((await run("plan", { env: { TF_LOG: "debug" } })).stderr).toMatch(stack);
});

test("-chdir moves everything but path.cwd", async () => {
  const { run } = sandbox({ "env/main.tf": 'locals { moved = "${path.cwd}/env" == abspath(path.root) }' });
  expect((await run("-chdir=env console", { input: "local.moved" })).stdout).toBe("true\n");
});

test("state identities prints those that the state has", async () => {
  const resource = (name, more) => ({
    mode: "managed",
    type: "x_y",
    name,
    provider: 'provider["registry.terraform.io/hashicorp/x"]',
    instances: [{ schema_version: 0, attributes: { id: name }, ...more }],
  });
  const resources = [resource("a", { identity: { n: 1 } }), resource("b", { identity: { n: 2 } }), resource("c")];
  const { run } = sandbox({ "terraform.tfstate": JSON.stringify({ version: 4, serial: 1, lineage: "l", resources }) });
  expect(JSON.parse((await run("state identities -json")).stdout)).toEqual({ "x_y.a": { n: 1 }, "x_y.b": { n: 2 } });
  expect(JSON.parse((await run("state identities -json -id=b")).stdout)).toEqual({ "x_y.b": { n: 2 } });
  expect(await run("state identities -json x_y.d")).toMatchObject(failed("nothing at x_y.d"));
});

test.each([
  ["plan -version", "Terraform v"],
  ["env list", "* default"],
  ["plan -parallelism=0 -var-file=", "Empty -var-file option"],
  ["init -cloud=false -backend-config=", "successfully initialized"],
])("%s is accepted, as in Terraform", async (line, words) => {
  const box = sandbox({ "main.tf": 'resource "terraform_data" "a" {}' });
  expect(await box.run(line)).toMatchObject({ code: 0, stdout: expect.stringContaining(words) });
});

test("validate checks another directory, with its own modules and files", async () => {
  const { run, write } = sandbox({
    "sub/main.tf": 'module "m" { source = "./m" }\nlocals { text = file("${path.module}/text") }',
    "sub/text": "",
    "sub/m/main.tf": "",
  });
  expect(await run("validate sub/")).toMatchObject({ code: 0 });
  write({ "sub/m/main.tf": "locals { a = var.none }" });
  expect(await run("validate ./sub")).toMatchObject(failed("sub/m/main.tf line 1"));
  expect(await run("validate gone")).toMatchObject(failed("Failed to read module directory"));
});

test("providers lists the test files, with what their helper modules need", async () => {
  const { run } = sandbox({
    "main.tf": MAIN,
    "top.tftest.hcl": 'run "plain" {}\n',
    "checks/a.tftest.hcl": 'run "plain" {}\nrun "setup" {\n  module {\n    source = "./setup"\n  }\n}\n',
    "setup/main.tf": 'resource "random_id" "a" {}\n',
  });
  const builtIn = "├── provider[terraform.io/builtin/terraform]\n";
  const helper = "├── test.checks.a\n│   └── run.setup\n│       └── provider[registry.terraform.io/hashicorp/random]\n";
  expect((await run("providers")).stdout).toContain(`${builtIn}└── test.top\n`);
  expect((await run("providers -test-directory=checks")).stdout).toContain(`${builtIn}${helper}└── test.top\n`);
});
