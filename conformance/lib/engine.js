// Runs an engine's command line and reduces its JSON output to what the cases compare.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const STEP_LIMIT_MS = Number(process.env.STEP_LIMIT_S ?? 120) * 1000;
export const UNKNOWN = "<unknown>";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const BIN = fileURLToPath(new URL("../../apps/cli/bin/terrace.js", import.meta.url));
const SERVE = fileURLToPath(new URL("../../scripts/serve", import.meta.url));

/** The shell command that runs this checkout's build. */
export const TERRACE = `${quoted(process.execPath)} ${quoted(BIN)}`;

// A developer's own TF_VAR_x or TF_WORKSPACE would change a case's results.
const isHarmless = ([name]) => !name.startsWith("TF_") || name === "TF_CLI_CONFIG_FILE";

/** Calls `use` with an empty working directory in which the command `tf` is the engine. */
export async function inSandbox(engine, use) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "conformance-")));
  const [bin, dir] = [join(root, "bin"), join(root, "work")];
  mkdirSync(bin);
  mkdirSync(dir);
  writeFileSync(join(bin, "tf"), `#!/bin/sh\nexec ${engine} "$@"\n`, { mode: 0o755 });
  symlinkSync(SERVE, join(bin, "serve"));
  // Without the reference's mirror, a case that needs a provider fails here and asks no public registry.
  const settings = join(root, "no-providers.tfrc");
  writeFileSync(settings, `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(bin)} }\n}\n`);
  const env = {
    TF_CLI_CONFIG_FILE: settings,
    ...Object.fromEntries(Object.entries(process.env).filter(isHarmless)),
    PATH: `${bin}:${process.env.PATH}`,
    HOME: root,
    NO_COLOR: "1",
  };
  const sh = async (command, input) => {
    const result = await shell(command, { cwd: dir, env }, input);
    return { ...result, stdout: result.stdout.replaceAll(dir, "<dir>") };
  };
  try {
    return await use({ dir, sh });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function shell(command, options, input = "") {
  return new Promise((resolve) => {
    const child = spawn("bash", ["-o", "pipefail", "-c", command], { ...options, detached: true });
    const timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), STEP_LIMIT_MS);
    const text = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (part) => {
        text[name] += part;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      resolve({ exit: code ?? signal, ...text });
    });
  });
}

/** JSON.parse, except that a number which a double would change stays as its text. */
export function parseJson(text) {
  const token = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
  return JSON.parse(text.replace(token, (t) => (t[0] === '"' || String(Number(t)) === t ? t : `"<number ${t}>"`)));
}

export const events = (stdout) =>
  stdout
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map(parseJson);

export const errorsIn = (diagnostics) =>
  diagnostics
    .filter((d) => d?.severity === "error")
    .map((d) => ({ at: d.range ? `${d.range.filename}:${d.range.start.line}` : null, summary: d.summary }));

/** Folds a plan's `after` and `after_unknown` into one value. */
export function withUnknowns(value, mask) {
  if (mask === true) return UNKNOWN;
  if (Array.isArray(mask) && Array.isArray(value)) return value.map((item, i) => withUnknowns(item, mask[i]));
  if (!mask || typeof mask !== "object" || !value || typeof value !== "object") return value ?? null;
  const keys = new Set([...Object.keys(value), ...Object.keys(mask)]);
  const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
  return Object.fromEntries([...keys].sort().map((key) => [key, withUnknowns(own(value, key), own(mask, key))]));
}

function truePaths(mask, path = "") {
  if (mask === true) return [path || "."];
  return mask && typeof mask === "object" ? Object.entries(mask).flatMap(([k, v]) => truePaths(v, `${path}.${k}`)) : [];
}

const mapValues = (object, f) => Object.fromEntries(Object.entries(object ?? {}).map(([k, v]) => [k, f(v)]));
const withoutNulls = (object) => object && Object.fromEntries(Object.entries(object).filter(([, v]) => v != null));
const sortedOrNull = (list) => (list?.length ? [...list].sort() : null);

export function summarisePlan(plan) {
  const resources = (plan.resource_changes ?? []).map(
    ({ address, deposed, previous_address, action_reason, change }) => {
      const idle = change.actions.join() === "no-op";
      const summary = withoutNulls({
        actions: change.actions.join(","),
        reason: action_reason,
        movedFrom: previous_address,
        importing: change.importing?.id,
        replaces: sortedOrNull(change.replace_paths?.map((path) => path.join("."))),
        after: idle ? null : withoutNulls(withUnknowns(change.after, change.after_unknown)),
        sensitive: idle ? null : sortedOrNull(truePaths(change.after_sensitive)),
      });
      return [deposed ? `${address} (deposed)` : address, summary];
    },
  );
  const outputs = mapValues(plan.output_changes, (change) => ({
    actions: change.actions.join(","),
    after: withUnknowns(change.after, change.after_unknown),
  }));
  return { resources: Object.fromEntries(resources), outputs };
}

export function summariseState(state) {
  const inModule = (module) => [...(module?.resources ?? []), ...(module?.child_modules ?? []).flatMap(inModule)];
  const resources = inModule(state.values?.root_module).map((r) => [
    r.deposed_key ? `${r.address} (deposed)` : r.address,
    withoutNulls({ tainted: r.tainted || null, values: withoutNulls(r.values) }),
  ]);
  const outputs = mapValues(state.values?.outputs, (o) => withoutNulls({ ...o, sensitive: o.sensitive || null }));
  return { resources: Object.fromEntries(resources), outputs };
}
