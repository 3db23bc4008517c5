// Times an engine beside its peers and checks that all of them did the same work. See docs/performance.md.
// Needs GNU time and timeout.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { generate, workloads } from "./workloads.js";

const USAGE = `usage: pnpm bench [--bin "<command>"] [--only name,...] [--scale F] [--runs K]
               [--peers terraform,tofu] [--timeout SECONDS] [--json]
workloads: ${Object.keys(workloads).join(", ")}`;
// Node would read this bundle at every start, while Go reads it only when it connects.
delete process.env.NODE_EXTRA_CA_CERTS;
const TERRACE = `"${process.execPath}" "${join(import.meta.dirname, "../apps/cli/bin/terrace.js")}"`;
const BATCH = ["-input=false", "-no-color"];
const APPLY = ["apply", "-auto-approve", ...BATCH];

// For each timed command: its arguments, its exit status, and how to read the work it did.
const actions = {
  plan: { args: ["plan", "-out=tfplan", ...BATCH], evidence: planEvidence },
  apply: { args: APPLY, evidence: stateEvidence },
  destroy: { args: ["destroy", "-auto-approve", ...BATCH], evidence: stateEvidence },
  validate: { args: ["validate", "-json"], evidence: validateEvidence },
  test: { args: ["test", "-json"], evidence: testEvidence },
  fmt: { args: ["fmt", "-check", "-recursive"], status: 3, skipInit: true, evidence: fmtEvidence },
};

function planEvidence(engine, directory) {
  const plan = JSON.parse(run(engine, directory, ["show", "-json", "tfplan"]).stdout);
  const counts = {};
  const changes = (plan.resource_changes ?? []).map(({ address, change }) => {
    const action = change.actions.join("-");
    counts[action] = (counts[action] ?? 0) + 1;
    return [address, [action, change.after]];
  });
  return { counts, digest: hash([Object.fromEntries(changes), plan.planned_values.outputs.digest.value]) };
}

function stateEvidence(engine, directory) {
  const { values } = JSON.parse(run(engine, directory, ["show", "-json"]).stdout);
  const results = (values?.root_module?.resources ?? []).map((r) => [r.address, r.values.output]);
  return {
    counts: { resources: results.length },
    digest: hash([Object.fromEntries(results), values?.outputs?.digest?.value]),
  };
}

// "Valid" is also what an idle engine says, so the engine must then find a planted type error.
function validateEvidence(engine, directory, stdout) {
  writeFileSync(
    join(directory, "planted.tf"),
    'resource "terraform_data" "planted" {\n  input = terraform_data.r49.absent\n}\n',
  );
  const broken = JSON.parse(run(engine, directory, ["validate", "-json"], 1).stdout);
  const places = broken.diagnostics.map(({ range }) => [range?.filename, range?.start.line]);
  return {
    counts: { errors: JSON.parse(stdout).error_count, errorsOnceBroken: broken.error_count },
    digest: hash(places),
  };
}

function testEvidence(_engine, _directory, stdout) {
  const events = stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  const runs = events.flatMap(({ test_run }) => (test_run?.status ? [[test_run.run, test_run.status]] : []));
  return { counts: { passed: runs.filter(([, status]) => status === "pass").length }, digest: hash(runs) };
}

function fmtEvidence(_engine, _directory, stdout) {
  const files = stdout.split("\n").filter(Boolean).sort();
  return { counts: { unformatted: files.length }, digest: hash(files) };
}

function hash(value) {
  const sortKeys = (_, v) =>
    v?.constructor === Object
      ? Object.fromEntries(
          Object.keys(v)
            .sort()
            .map((k) => [k, v[k]]),
        )
      : v;
  return createHash("sha256").update(JSON.stringify(value, sortKeys)).digest("hex").slice(0, 12);
}

function run(engine, directory, args, expectedStatus = 0, env = process.env) {
  const usageFile = `${directory}.usage`;
  const command = [
    "-q",
    "-f",
    "%U %S %M",
    "-o",
    usageFile,
    "timeout",
    "-s",
    "KILL",
    engine.timeout,
    ...engine.command,
    ...args,
  ];
  const start = performance.now();
  const result = spawnSync("time", command, { cwd: directory, env, encoding: "utf8", maxBuffer: Infinity });
  const wall = (performance.now() - start) / 1000;
  if (result.error) throw new Error(`cannot run GNU time: ${result.error.message}`);
  if (wall >= engine.timeout) throw new Error(`${args[0]} ran past ${engine.timeout} s`);
  if (result.status !== expectedStatus) {
    throw new Error(`${args[0]} exited ${result.status}, not ${expectedStatus}: ${result.stderr.trim().slice(0, 400)}`);
  }
  const [user, system, kilobytes] = readFileSync(usageFile, "utf8").split(" ").map(Number);
  return { stdout: result.stdout, wall, cpu: user + system, rssMiB: kilobytes / 1024 };
}

function prepare(name, n, engine, root) {
  const directory = mkdtempSync(join(root, "config-"));
  generate(name, n, directory);
  if (!actions[workloads[name].action].skipInit) run(engine, directory, ["init", ...BATCH]);
  return directory;
}

function seedState(name, n, engine, root) {
  const directory = prepare(name, n, engine, root);
  run(engine, directory, APPLY);
  return join(directory, "terraform.tfstate");
}

// Every run gets a fresh directory, so nothing that an earlier run left can help it.
function measure(name, n, engine, root, state) {
  const action = actions[workloads[name].action];
  const directory = prepare(name, n, engine, root);
  if (state) cpSync(state, join(directory, "terraform.tfstate"));
  const env = workloads[name].cold
    ? { ...process.env, XDG_CACHE_HOME: mkdtempSync(join(root, "cache-")) }
    : process.env;
  const { stdout, ...usage } = run(engine, directory, action.args, action.status, env);
  return { ...usage, evidence: action.evidence(engine, directory, stdout) };
}

function verify(evidence, counts, reference = evidence) {
  const expected = { counts, digest: reference.digest };
  if (!isDeepStrictEqual(evidence, expected)) {
    throw new Error(`different work: ${JSON.stringify(evidence)}, expected ${JSON.stringify(expected)}`);
  }
}

function summarize({ engine, samples, error }) {
  if (error) return { engine: engine.label, error };
  const median = (key) => {
    const sorted = samples.map((sample) => sample[key]).sort((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  };
  return {
    engine: engine.label,
    wall: median("wall"),
    cpu: median("cpu"),
    rssMiB: median("rssMiB"),
    evidence: samples[0].evidence,
  };
}

function addRatios(rows) {
  const peers = rows.slice(0, -1).filter((row) => !row.error);
  if (peers.length === 0) return rows;
  const ratio = (row, key) => row[key] / Math.min(...peers.map((peer) => peer[key]));
  return rows.map((row) => (row.error ? row : { ...row, wallRatio: ratio(row, "wall"), cpuRatio: ratio(row, "cpu") }));
}

// Engines take turns, peers first: the first one seeds the state, and the first result is the reference.
function benchmark(name, { engines, scale, runs }, root) {
  const workload = workloads[name];
  const n = workload.size === 1 ? 1 : Math.max(1, Math.round(workload.size * scale));
  const entries = engines.map((engine) => ({ engine, samples: [] }));
  let state, reference;
  for (let round = 0; round < runs; round++) {
    for (const entry of entries.filter(({ error }) => !error)) {
      try {
        if (workload.seeded) state ??= seedState(name, n, entry.engine, root);
        const sample = measure(name, n, entry.engine, root, state);
        verify(sample.evidence, workload.expect(n), reference);
        reference ??= sample.evidence;
        entry.samples.push(sample);
      } catch (error) {
        entry.error = error.message;
      }
    }
  }
  return addRatios(entries.map(summarize)).map((row) => ({ workload: name, n, ...row }));
}

function printLine(workload, n, engine, ...figures) {
  console.log(
    `${workload.padEnd(12)}${String(n).padStart(7)}  ${engine.padEnd(11)}${figures.map((f) => f.padStart(11)).join("")}`,
  );
}

function printRow({ workload, n, engine, error, wall, cpu, rssMiB, wallRatio, cpuRatio }) {
  if (error) return printLine(workload, n, engine, `FAILED ${error}`);
  const ratios = [wallRatio, cpuRatio].map((ratio) => ratio?.toFixed(2) ?? "-");
  printLine(workload, n, engine, wall.toFixed(3), cpu.toFixed(2), rssMiB.toFixed(0), ...ratios);
}

// Engines run in a temporary directory, so relative paths in their commands are made absolute.
function splitCommand(text) {
  const words = [...text.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]);
  return words.map((word, i) => ((i > 0 || word.includes("/")) && existsSync(word) ? resolve(word) : word));
}

function readOptions() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const { values } = parseArgs({
    options: {
      bin: text(TERRACE),
      only: text(
        Object.keys(workloads)
          .filter((name) => !workloads[name].needs)
          .join(),
      ),
      peers: text("terraform,tofu"),
      scale: text("1"),
      runs: text("1"),
      timeout: text("90"),
      json: { type: "boolean" },
    },
  });
  const names = values.only.split(",");
  const unknown = names.find((name) => !Object.hasOwn(workloads, name));
  if (unknown !== undefined) throw new Error(`unknown workload "${unknown}"`);
  for (const setting of names.flatMap((name) => workloads[name]?.needs ?? [])) {
    if (!process.env[setting]) throw new Error(`${setting} must be set for that workload`);
  }
  for (const key of ["scale", "runs", "timeout"])
    if (!(values[key] > 0)) throw new Error(`--${key} must be a positive number`);
  const engine = (label, command) => ({ label, command: splitCommand(command), timeout: Number(values.timeout) });
  const peers = values.peers
    .split(",")
    .filter(Boolean)
    .map((peer) => engine(peer, peer));
  return {
    names,
    engines: [...peers, engine("under test", values.bin)],
    scale: Number(values.scale),
    runs: Number(values.runs),
    json: values.json,
  };
}

function main(options) {
  const rows = [];
  if (!options.json) printLine("workload", "N", "engine", "wall s", "CPU s", "RSS MiB", "wall/peer", "CPU/peer");
  for (const name of options.names) {
    const root = mkdtempSync(join(tmpdir(), "terrace-bench-"));
    const results = benchmark(name, options, root);
    rmSync(root, { recursive: true, force: true });
    if (!options.json) results.forEach(printRow);
    rows.push(...results);
  }
  if (options.json) console.log(JSON.stringify(rows, null, 2));
  return rows.some((row) => row.error) ? 1 : 0;
}

try {
  process.exitCode = main(readOptions());
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 2;
}
