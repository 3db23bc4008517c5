// Times an engine beside its peers and checks that all of them did the same work. See docs/performance.md.
// Needs GNU time and timeout.
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { actions, INIT } from "./actions.js";
import { run } from "./run.js";
import { generate, workloads } from "./workloads.js";

const USAGE = `usage: pnpm bench [--bin "<command>"] [--only name,...] [--scale F] [--runs K]
               [--peers terraform,tofu] [--peer-runs K] [--timeout SECONDS] [--json]
workloads: ${Object.keys(workloads).join(", ")}`;
// Node would read this bundle at every start, while Go reads it only when it connects.
delete process.env.NODE_EXTRA_CA_CERTS;
const TERRACE = `"${process.execPath}" "${join(import.meta.dirname, "../apps/cli/bin/terrace.js")}"`;

/** Writes a workload into a fresh directory, and gives it with the engine as it is to run there. */
function prepare(name, n, engine, root) {
  const directory = mkdtempSync(join(root, "config-"));
  generate(name, n, directory);
  return [{ ...engine, env: workloads[name].env?.(directory) }, directory];
}

function seedState(name, n, given, root) {
  const [engine, directory] = prepare(name, n, given, root);
  run(engine, directory, INIT);
  const haste = workloads[name].bound ? ["-parallelism=100"] : [];
  run(engine, directory, [...actions.apply.args, ...haste]);
  return join(directory, "terraform.tfstate");
}

const inSequence = (first, second) => ({
  stdout: second.stdout,
  wall: first.wall + second.wall,
  cpu: first.cpu + second.cpu,
  rssMiB: Math.max(first.rssMiB, second.rssMiB),
});

// Every run gets a fresh directory, so nothing that an earlier run left can help it.
function measure(name, n, given, root, state) {
  const workload = workloads[name];
  const action = actions[workload.action];
  const [engine, directory] = prepare(name, n, given, root);
  const init = action.skipInit ? undefined : run(engine, directory, INIT);
  if (state) cpSync(state, join(directory, "terraform.tfstate"));
  const command = run(engine, directory, action.args, action.status);
  const { stdout, ...usage } = workload.timesInit ? inSequence(init, command) : command;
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
function benchmark(name, { engines, scale }, root) {
  const workload = workloads[name];
  const n = workload.size === 1 ? 1 : Math.max(1, Math.round(workload.size * scale));
  const entries = engines.map((engine) => ({ engine, samples: [] }));
  let state, reference;
  workload.setUp?.(n, root);
  for (let round = 0; engines.some(({ runs }) => round < runs); round++) {
    for (const entry of entries.filter(({ engine, error }) => !error && round < engine.runs)) {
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
  const bound = workload.bound?.(n);
  const toBound = ({ wall }) => bound && wall && { bound, boundRatio: wall / bound };
  return addRatios(entries.map(summarize)).map((row) => ({ workload: name, n, ...row, ...toBound(row) }));
}

function printLine(workload, n, engine, ...figures) {
  console.log(
    `${workload.padEnd(12)}${String(n).padStart(7)}  ${engine.padEnd(11)}${figures.map((f) => f.padStart(11)).join("")}`,
  );
}

function printRow({ workload, n, engine, error, wall, cpu, rssMiB, wallRatio, cpuRatio, boundRatio }) {
  if (error) return printLine(workload, n, engine, `FAILED ${error}`);
  const ratios = [wallRatio, cpuRatio, boundRatio].map((ratio) => ratio?.toFixed(2) ?? "-");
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
      "peer-runs": { type: "string" },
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
  values["peer-runs"] ??= values.runs;
  for (const key of ["scale", "runs", "peer-runs", "timeout"])
    if (!(values[key] > 0)) throw new Error(`--${key} must be a positive number`);
  const timeout = Number(values.timeout);
  const engine = (label, command, runs) => ({ label, command: splitCommand(command), timeout, runs: Number(runs) });
  const peers = values.peers
    .split(",")
    .filter(Boolean)
    .map((peer) => engine(peer, peer, values["peer-runs"]));
  return {
    names,
    engines: [...peers, engine("under test", values.bin, values.runs)],
    scale: Number(values.scale),
    json: values.json,
  };
}

function main(options) {
  const rows = [];
  if (!options.json)
    printLine("workload", "N", "engine", "wall s", "CPU s", "RSS MiB", "wall/peer", "CPU/peer", "wall/bound");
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
