// Plans and applies examples/platform in a temporary copy, so that every run starts from nothing.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const BIN = join(import.meta.dirname, "../apps/cli/bin/terrace.js");
const EXAMPLE = join(import.meta.dirname, "../examples/platform");
const STEPS = ["init", "plan -out=example.plan", "apply example.plan", "plan -detailed-exitcode"];

const cwd = mkdtempSync(join(tmpdir(), "terrace-example-"));
// Settings meant for the user's own projects, such as TF_DATA_DIR, must not reach the example.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TF_")));
const isLeftByARun = (path) => /^(\.terraform|terraform\.tfstate)/.test(basename(path));

function succeeds(step) {
  console.log(`\n$ terrace ${step}`);
  const [command, ...rest] = step.split(" ");
  const args = [BIN, command, ...(process.stdout.isTTY ? [] : ["-no-color"]), ...rest];
  return spawnSync(process.execPath, args, { cwd, env, stdio: "inherit" }).status === 0;
}

try {
  cpSync(EXAMPLE, cwd, { recursive: true, filter: (path) => !isLeftByARun(path) });
  process.exitCode = STEPS.every(succeeds) ? 0 : 1;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
