// Checks an engine against recorded cases, or records them. See README.md.
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { parseArgs } from "node:util";
import { TERRACE } from "./lib/engine.js";
import * as expressions from "./lib/expressions.js";
import { MOTO, needsOf, REFERENCE, unmet } from "./lib/needs.js";
import { filesUnder } from "./lib/paths.js";
import * as scenarios from "./lib/scenarios.js";

const KINDS = { ".jsonl": expressions, ".case": scenarios };

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    bin: { type: "string", default: TERRACE },
    record: { type: "boolean" },
    live: { type: "boolean" },
    jobs: { type: "string", default: String(availableParallelism()) },
  },
});
if (paths.length === 0) {
  console.error('usage: node conformance/run.js [--bin "COMMAND"] [--live | --record] [--jobs N] PATH...');
  process.exit(2);
}

function needs(file) {
  const own = extname(file) === ".case" ? needsOf(file) : [];
  return flags.record || flags.live ? [...new Set([...own, REFERENCE])] : own;
}

async function attempt(file) {
  const faults = unmet(needs(file));
  if (faults.length > 0) return [{ name: file, faults }];
  const kind = KINDS[extname(file)];
  const results = flags.record ? kind.record(file) : kind.check(file, flags.bin, flags);
  return results.catch((error) => [{ name: file, faults: [error.message] }]);
}

const queue = paths.flatMap(filesUnder).filter((file) => extname(file) in KINDS);
const count = { passed: 0, failed: 0 };

async function work() {
  for (let file = queue.shift(); file; file = queue.shift()) {
    for (const { name, faults } of await attempt(file)) {
      count[faults.length > 0 ? "failed" : "passed"]++;
      if (faults.length > 0) console.log(`${[`FAIL ${name}`, ...faults.slice(0, 8)].join("\n     ")}\n`);
    }
  }
}

const shareOneServer = queue.some((file) => needs(file).includes(MOTO));
await Promise.all(Array.from({ length: shareOneServer ? 1 : Number(flags.jobs) }, work));
console.log(`${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 || count.passed === 0 ? 1 : 0;
