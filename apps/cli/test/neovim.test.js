import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

const NVIM = process.env.NVIM_PROGRAM ?? "nvim";
const lacksNeovim = spawnSync(NVIM, ["--version"]).status !== 0 && process.env.CI !== "true";

test.skipIf(lacksNeovim)("Neovim, set up as the manual says, checks, shows values and renames", async () => {
  const scratch = mkdtempSync(join(tmpdir(), "terrace-neovim-"));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/editors.md"), "utf8");
  const files = {
    "setup.lua": /^```lua\r?\n(.*?)^```/ms.exec(manual)[1],
    "bin/terrace": `#!/bin/sh\nexec "${process.execPath}" "${join(import.meta.dirname, "../bin/terrace.js")}" "$@"\n`,
    "my infra/.git/HEAD": "",
    "my infra/main.tf":
      'variable "stage" { default = "dev" }\n\nmodule "web" {\n  source = "./web"\n  name = "😀-${var.stag}"\n}\n',
    "my infra/prod.tfvars": 'stage = "prod"\n',
    "my infra/web/web.tf":
      'variable "name" {}\n\nresource "terraform_data" "site" {\n  count = 2\n  input = var.name\n}\n',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), text, { mode: 0o755 });
  }
  const cwd = join(scratch, "my infra");
  const env = {
    PATH: join(scratch, "bin") + delimiter + process.env.PATH,
    HOME: scratch,
    SETUP: join(scratch, "setup.lua"),
  };
  await promisify(execFile)(NVIM, ["--clean", "--headless", "-l", join(import.meta.dirname, "neovim.lua")], {
    cwd,
    env,
  });

  expect(readFileSync(join(cwd, "main.tf"), "utf8")).toContain('title   = "😀-${var.stage}"');
  expect(readFileSync(join(cwd, "web/web.tf"), "utf8")).toBe(`variable "title" {}

resource "terraform_data" "page" {
  count = 2
  input = var.title
}

moved {
  from = terraform_data.site
  to   = terraform_data.page
}
`);
});
