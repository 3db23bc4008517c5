// Runs sequences through Terrace and its peers. "Search for differences" in CONTRIBUTING.md describes the options.
import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { judge } from "./judge.js";
import { librariesOf } from "./libraries.js";
import { ask, referenceFor } from "./peers.js";
import { describe } from "./reproduction.js";
import { sequence } from "./sequence.js";
import { shrink } from "./shrink.js";
import { Tally } from "./tally.js";
import { Terrace } from "./terrace.js";

const USAGE =
  "Usage: run.js FIRST-LAST | SEQUENCE | SEQUENCE.STEP [--shrink KIND] [--record] [--checkout DIR] [--out DIR]";

function refuse(reason) {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  try {
    return parseArgs({ allowPositionals: true, options: { shrink: text, record: flag, checkout: text, out: text } });
  } catch ({ message }) {
    return refuse(message);
  }
}

const { values: options, positionals } = readArguments();
const [, first, last, onlyStep] =
  /^(\d+)(?:-(\d+)|\.([0-3]))?$/.exec(positionals.join(" ")) ?? refuse("Name the sequences.");
if (Number(last) < Number(first)) refuse("The range is empty.");
if (options.shrink && last) refuse("Only one sequence can be shrunk.");
if (options.record && !process.env.DIFFERENTIAL_CACHE) refuse("Set DIFFERENTIAL_CACHE to a folder for the answers.");

const terrace = options.record ? undefined : new Terrace(await librariesOf(options.checkout));

async function judged(name, step, theirs = ask(referenceFor(step), step)) {
  const ours = await terrace.answer(step);
  return { name, step, ours, theirs, differences: judge(step, ours, theirs) };
}

/** The smallest step that still has the first difference whose kind holds the given text. */
async function shrunk(found) {
  const wanted = found.differences.find(({ kind, tolerated }) => !tolerated && kind.includes(options.shrink));
  if (!wanted) return found;
  const stillDiffers = async (step) => {
    // Most cuts break a reference, which Terrace finds in a fraction of the peer's time.
    if (found.ours.plan && !(await terrace.answer(step)).plan) return false;
    const { differences } = await judged(found.name, step);
    return differences.some(({ kind, tolerated }) => kind === wanted.kind && !tolerated);
  };
  return judged(found.name, await shrink(found.step, stillDiffers));
}

const tally = new Tally();
for (let number = Number(first); number <= Number(last ?? first); number++) {
  for (const recorded of sequence(number)) {
    const { name, step, answer } = recorded;
    if (onlyStep && name !== `${number}.${onlyStep}`) continue;
    tally.addStep(recorded);
    if (!terrace) continue;
    const found = await judged(name, step, answer);
    const result = options.shrink ? await shrunk(found) : found;
    tally.addDifferences(result);
    if (onlyStep || (!last && result.differences.length > 0)) console.log(describe(result));
  }
  if (last && number % 100 === 0) console.error(`Sequence ${number} is done.`);
}

if (last) console.log(`${tally.featureTable}\n`);
if (terrace) console.log(tally.differenceTable);
if (tally.hasDifferences) {
  const parent = options.out ?? tmpdir();
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "differences-"));
  tally.write(folder);
  console.log(`Reproductions are in ${folder}`);
  process.exitCode = 1;
}
