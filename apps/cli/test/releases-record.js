// Stores this build's state, saved plan and journal in fixtures/releases/VERSION, for releases.test.js to open ever after.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BIN = join(import.meta.dirname, "../bin/terrace.js");
const RELEASES = join(import.meta.dirname, "fixtures/releases");
const { version } = JSON.parse(readFileSync(join(import.meta.dirname, "../package.json"), "utf8"));
const target = join(RELEASES, version);
assert(!existsSync(target), `Release ${version} already has its files.`);

const cwd = mkdtempSync(join(tmpdir(), "terrace-release-"));
const keep = (name, as = name) => cpSync(join(cwd, name), join(target, as));
const use = (configuration) => cpSync(join(RELEASES, "../release-project", configuration), cwd, { recursive: true });

/** A journal names its machine, and this one is to be published. */
const ANONYMOUS = 'require("node:os").hostname = () => "example.invalid";';

function terrace(line, env) {
  const options = { cwd, env: { HOME: cwd, ...env }, stdio: ["ignore", "ignore", "inherit"] };
  const { status, signal } = spawnSync(process.execPath, ["-r", "./anonymous.cjs", BIN, ...line.split(" ")], options);
  return signal ?? status;
}

try {
  writeFileSync(join(cwd, "anonymous.cjs"), ANONYMOUS);
  use("before");
  assert.equal(terrace("init"), 0);
  assert.equal(terrace("apply -auto-approve"), 0);
  use("after");
  assert.equal(terrace("plan -out=saved.plan -var=size=3"), 0);
  keep("terraform.tfstate");
  keep("saved.plan");

  assert.equal(terrace("apply saved.plan", { KILL_APPLY: "1" }), "SIGKILL");
  keep("terraform.tfstate", "killed/terraform.tfstate");
  keep(".terraform.tfstate.journal", "killed/.terraform.tfstate.journal");
} catch (thrown) {
  rmSync(target, { recursive: true, force: true });
  throw thrown;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
