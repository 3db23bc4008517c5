import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openProject } from "../../packages/project/src/index.ts";
import { ModuleEditor } from "../../packages/refactor/src/index.ts";

const MAIN = `
variable "size" { default = 2 }
locals { ids = terraform_data.web[*].id }
resource "terraform_data" "web" {
  count = var.size
  input = "web-\${count.index}"
}
resource "terraform_data" "balancer" {
  input = [local.ids, module.net["a"].id]
  lifecycle { replace_triggered_by = [terraform_data.web] }
}
module "net" {
  source     = "./net"
  for_each   = toset(["a"])
  depends_on = [terraform_data.web]
}
moved {
  from = terraform_data.first
  to   = terraform_data.web
}
`;

test("renames with moved blocks plan no change, and without them destroy", async () => {
  const folder = mkdtempSync(join(tmpdir(), "terrace-rename-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "net"));
  writeFileSync(
    join(folder, "net/main.tf"),
    'resource "terraform_data" "a" {}\noutput "id" { value = terraform_data.a.id }',
  );
  writeFileSync(join(folder, "main.tf"), MAIN);
  const project = await openProject({ directory: folder, environment: {} });
  await project.init();
  await project.apply();

  async function planRenamed(options) {
    const editor = new ModuleEditor({ "main.tf": MAIN }).rename("var.size", "servers").rename("local.ids", "members");
    editor.rename("terraform_data.web", "app", options).rename("terraform_data.app", "site", options);
    writeFileSync(join(folder, "main.tf"), editor.rename("module.net", "vpc", options).changedFiles["main.tf"]);
    await project.init();
    return (await project.plan()).plan;
  }
  const { changes } = await planRenamed({ moved: true });
  expect(
    changes.map(({ action, previousAddress, address }) => `${action} ${previousAddress} ${address}`).sort(),
  ).toEqual([
    'no-op module.net["a"].terraform_data.a module.vpc["a"].terraform_data.a',
    "no-op terraform_data.web[0] terraform_data.site[0]",
    "no-op terraform_data.web[1] terraform_data.site[1]",
  ]);
  expect((await planRenamed({})).counts.remove).toBe(3);
});
