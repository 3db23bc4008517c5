// Installs and builds with nothing but Node and npm. Each step is skipped when its inputs have not changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

// The pinned pnpm lives outside node_modules, which pnpm may delete. turbo finds it on PATH.
const TOOLS = ".tools";
const path = [join(TOOLS, "node_modules/.bin"), "node_modules/.bin"].map((folder) => join(process.cwd(), folder));
process.env.PATH = [...path, process.env.PATH].join(delimiter);
process.env.TURBO_TELEMETRY_DISABLED = "1";

/** Runs a command, and shows its output only if it fails. */
function run(command) {
  const { status, stdout, stderr, error } = spawnSync(command, { shell: true, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? ""}\nSet-up failed at: ${command}${error ? `\n${error.message}` : ""}`);
  process.exit(1);
}

/** Runs `command` unless it has already succeeded for this `key`, as the file `stamp` records. */
function runOnce({ title, command, stamp, key }) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  console.error(title);
  run(command);
  writeFileSync(stamp, key);
}

function hashOfManifests() {
  const folders = ["packages", "apps"].flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)));
  const manifests = [".", ...folders].map((folder) => join(folder, "package.json")).filter(existsSync);
  const hash = createHash("sha256");
  for (const file of ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests]) hash.update(readFileSync(file));
  return hash.digest("hex");
}

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));

runOnce({
  title: `Installing ${packageManager} into ${TOOLS}/`,
  command: `npm install --prefix ${TOOLS} --global=false --no-save --no-audit --no-fund --ignore-scripts ${packageManager}`,
  stamp: join(TOOLS, "installed"),
  key: packageManager,
});
runOnce({
  title: "Installing dependencies",
  command: "pnpm install --frozen-lockfile --prefer-offline --prod=false --config.confirm-modules-purge=false",
  stamp: "node_modules/.installed",
  key: hashOfManifests(),
});
console.error("Building");
// The command is bundled from the libraries' source, so an install of it alone need not build them.
run(
  process.env.npm_lifecycle_event === "prepare"
    ? "node apps/cli/build.js"
    : "turbo run build --output-logs=errors-only",
);
