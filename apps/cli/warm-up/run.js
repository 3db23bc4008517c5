// Runs the bundle on the configurations here. Each run adds what it compiled to its command's code cache.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PROVIDER = "example.com/warm-up/empty";
const PLATFORM = `${process.platform.replace("win32", "windows")}_${process.arch.replace("x64", "amd64")}`;

const BUILT_IN_RUNS = [
  ["apply", "-auto-approve"],
  ["plan", "-out=saved", "-input=false", "-no-color", "-var=version_number=2"],
  ["apply", "-auto-approve", "-var=version_number=2"],
  ["test"],
];
/** These end where the provider fails to start. What a real run compiles later, it mostly does while it waits for one. */
const PLUGIN_RUNS = [["plan"], ["apply", "-auto-approve"], ["test"]];

function installEmptyProvider(folder) {
  const directory = join(folder, ".terraform/providers", PROVIDER, "1.0.0", PLATFORM);
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "terraform-provider-empty"), "");
  writeFileSync(join(folder, ".terraform.lock.hcl"), `provider "${PROVIDER}" {\n  version = "1.0.0"\n}\n`);
}

/** Leaves the code caches beside the bundle. Throws if a configuration without plugins fails. */
export function warmUp(bundle) {
  const scratch = mkdtempSync(join(tmpdir(), "terrace-build-"));
  const [launcher, script] = [join(import.meta.dirname, "../bin/code-cache.js"), join(scratch, "run.cjs")];
  const run = (folder, args) =>
    spawnSync(process.execPath, [script, ...args], {
      cwd: join(scratch, folder),
      env: { XDG_CACHE_HOME: scratch, HOME: scratch },
      encoding: "utf8",
    });
  try {
    cpSync(import.meta.dirname, scratch, { recursive: true });
    writeFileSync(
      script,
      `require(${JSON.stringify(launcher)}).run(${JSON.stringify(bundle)}, { extendsCache: true });`,
    );
    for (const args of BUILT_IN_RUNS) {
      const { status, stdout, stderr } = run("built-in", args);
      if (status !== 0) throw new Error(`The warm-up's ${args[0]} failed:\n${stdout}${stderr}`);
    }
    installEmptyProvider(join(scratch, "plugin"));
    for (const args of PLUGIN_RUNS) run("plugin", args);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
