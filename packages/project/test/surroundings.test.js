import { symlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { failureOf, folder, logged } from "./folder.js";

test("files, provisioners and remote states are each in their own project's folder and environment", async () => {
  const open = (name) =>
    folder(
      {
        "main.tf": `
module "part" { source = "./part" }
data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "other.tfstate" }
}
resource "terraform_data" "a" {
  provisioner "local-exec" {
    working_dir = "part"
    command     = "echo $WHO > who"
  }
}
output "seen" {
  value = [module.part.text, path.cwd, abspath("x"), pathexpand("~"), data.terraform_remote_state.other.outputs.name]
}`,
        "part/main.tf": 'output "text" { value = "${path.module}:${file("${path.module}/text")}" }',
        "part/text": name,
        "other.tfstate": JSON.stringify({
          version: 4,
          serial: 1,
          lineage: "l",
          outputs: { name: { value: name, type: "string" } },
        }),
      },
      { environment: { WHO: name, TF_DATA_DIR: `data-${name}` } },
    );
  await Promise.all(
    ["one", "two"].map(async (name) => {
      const { project, directory, read, has } = await open(name);
      await project.init();
      const { outputs } = await project.apply();
      expect(outputs.seen).toEqual([`part:${name}`, directory, `${directory}/x`, directory, name]);
      expect([read("part/who"), has(`data-${name}/modules/modules.json`)]).toEqual([`${name}\n`, true]);
    }),
  );
});

// With CI=true it fails instead of being skipped.
test.skipIf(!process.env.PROVIDER_MIRROR && process.env.CI !== "true")(
  "providers are installed and run in their own project's folder",
  async () => {
    const text = 'variable "text" {}\nresource "local_file" "a" {\n  filename = "note"\n  content  = var.text\n}';
    await Promise.all(
      ["one", "two"].map(async (name) => {
        const { project, read, has } = await folder(text, { variables: { text: name } });
        const events = [];
        const { lockFile } = await project.init({
          pluginDirectories: [process.env.PROVIDER_MIRROR],
          onEvent: (event) => events.push(event),
        });
        expect([lockFile, has(".terraform.lock.hcl")]).toEqual(["created", true]);
        expect(events.at(-1)).toMatchObject({ type: "provider_ready", provider: expect.stringMatching(/\/local$/) });
        await project.apply({ plan: (await project.plan()).plan });
        expect(read("note")).toBe(name);
      }),
    );
  },
);

test("the process's own environment has no say, and its signals get no listener", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const settings = { TF_VAR_a: "leaked", TF_WORKSPACE: "leaked", TF_DATA_DIR: "leaked", TF_ENCRYPTION: "leaked" };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const { project, read, has } = await folder(`
variable "a" { default = "own" }
resource "terraform_data" "a" {
  provisioner "local-exec" { command = "env > seen" }
}
output "seen" { value = [var.a, terraform.workspace] }`);
  const listening = () => ["SIGINT", "SIGTERM", "SIGHUP"].map((name) => process.listenerCount(name)).join();
  const counts = new Set([listening()]);
  await project.init();
  const { outputs } = await project.apply({ onEvent: () => counts.add(listening()) });
  expect([outputs.seen, has("leaked"), counts.size]).toEqual([["own", "default"], false, 1]);
  expect(read("seen")).not.toContain("leaked");
});

test.each([
  ["a file of variables", "", { variableFiles: ["none.tfvars"] }, "none.tfvars"],
  ["a function's path", 'output "a" { value = file("loop") }', {}, "loop"],
  ["a module", 'module "a" { source = "./none" }', {}, "none"],
])("an error names %s as the user did", async (_, text, options, name) => {
  const { project, directory, path } = await folder(text, options);
  symlinkSync("loop", path("loop"));
  const thrown = await failureOf(project.init().then(() => project.plan()));
  expect(thrown.message).toContain(name);
  expect(logged(thrown.diagnostics)).not.toContain(directory);
});

test("a path through a file is an error for fileexists, and matches nothing in fileset", async () => {
  const { project, path } = await folder({ "main.tf": "", "in/file": "" });
  symlinkSync("in/file/x", path("through"));
  symlinkSync("nothing", path("dangling"));
  const session = await project.console();
  onTestFinished(() => session.close());
  for (const name of ["in/file/x", "in/file/x/y/z", "through", path("in/file/x/y")])
    expect((await failureOf(session.evaluate(`fileexists("${name}")`))).message).toMatch(/through a file|ENOTDIR/);
  const { value } = await session.evaluate(
    '[fileexists("in/file"), fileexists("in/none/x"), fileexists("dangling"), fileset("in/file/x", "*")]',
  );
  expect(value).toEqual([true, false, false, []]);
});
