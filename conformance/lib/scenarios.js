// Scenarios: a .case file of files and commands, beside a .json file of what each command did.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { agreed, differences } from "./compare.js";
import { errorsIn, events, inSandbox, parseJson, summarisePlan, summariseState } from "./engine.js";

const recordingOf = (file) => file.replace(/\.case$/, ".json");

export function parse(file) {
  const scenario = { reference: "terraform", items: [] };
  let body = null;
  for (const line of readFileSync(file, "utf8").replace(/\n$/, "").split("\n")) {
    const [, mark, rest] = /^(===|\$|\?!|\?|exit|order|reference) (.*)$/.exec(line) ?? [];
    if (mark === "===") {
      body = [];
      scenario.items.push({ path: rest, lines: body });
    } else if (mark === "$") {
      body = null;
      scenario.items.push({ command: rest, claims: [] });
    } else if (body) body.push(line);
    else if (mark === "reference") scenario.reference = rest;
    else if (mark) scenario.items.at(-1).claims.push({ mark, rest });
    else if (line.trim() && !line.startsWith("#")) throw new Error(`${file}: cannot read the line: ${line}`);
  }
  return scenario;
}

async function observe(sh, command) {
  const [, verb, args] = /^(\S+) ?(.*)$/.exec(command);
  const shown = async (what) => parseJson((await sh(`tf show -json ${what}`)).stdout || "{}");
  const withErrors = (run, diagnostics) => ({ exit: run.exit, errors: errorsIn(diagnostics) });
  const streamed = (run) =>
    withErrors(
      run,
      events(run.stdout).map((event) => event.diagnostic),
    );
  switch (verb) {
    case "validate": {
      const run = await sh(`tf validate -json ${args}`);
      return [run, withErrors(run, run.stdout.startsWith("{") ? (parseJson(run.stdout).diagnostics ?? []) : [])];
    }
    case "plan": {
      const run = await sh(`tf plan -json -input=false -out=.plan ${args}`);
      return [run, { ...streamed(run), ...(run.exit === 1 ? {} : summarisePlan(await shown(".plan"))) }];
    }
    case "apply":
    case "destroy": {
      const run = await sh(`tf ${verb} -json -input=false -auto-approve ${args}`);
      return [run, { ...streamed(run), ...summariseState(await shown("")) }];
    }
    case "console":
    case "sh": {
      const run = await (verb === "sh" ? sh(args) : sh("tf console", `${args}\n`));
      return [run, { exit: run.exit, stdout: run.stdout }];
    }
    default: {
      const run = await sh(`tf ${command}`);
      return [run, { exit: run.exit }];
    }
  }
}

/** `order A B`: the step A (such as create:terraform_data.a) finishes before the step B starts. */
function inOrder(stdout, steps) {
  const log = events(stdout).map((e) => `${e.type} ${e.hook?.action}:${e.hook?.resource?.addr}`);
  return steps.slice(1).every((step, i) => {
    const finished = log.indexOf(`apply_complete ${steps[i]}`);
    return finished >= 0 && finished < log.indexOf(`apply_start ${step}`);
  });
}

function brokenClaims(claims, run) {
  const text = `${run.stdout}\n${run.stderr}`;
  const holds = {
    "?": (words) => text.includes(words),
    "?!": (words) => !text.includes(words),
    exit: (code) => String(run.exit) === code,
    order: (steps) => inOrder(run.stdout, steps.split(" ")),
  };
  const broken = claims
    .filter(({ mark, rest }) => !holds[mark](rest))
    .map(({ mark, rest }) => `does not hold: ${mark} ${rest}`);
  if (/^\s+at .*:\d+:\d+\)?$/m.test(run.stderr)) broken.push("printed a stack trace");
  if (!claims.some(({ mark }) => mark === "exit") && run.exit !== 0)
    broken.push(`exit ${run.exit}: ${text.trim().slice(-600)}`);
  return broken;
}

function play(scenario, engine) {
  return inSandbox(engine, async ({ dir, sh }) => {
    const steps = [];
    for (const item of scenario.items) {
      if (item.path) {
        mkdirSync(dirname(join(dir, item.path)), { recursive: true });
        writeFileSync(join(dir, item.path), `${item.lines.join("\n")}\n`);
        continue;
      }
      const [run, seen] = await observe(sh, item.command);
      const errors = [...new Map(seen.errors?.map((e) => [e.at, e])).values()].sort((a, b) =>
        `${a.at}`.localeCompare(`${b.at}`),
      );
      const observed = { command: item.command, ...seen, errors: errors.length > 0 ? errors : undefined };
      steps.push({ observed: JSON.parse(JSON.stringify(observed)), faults: brokenClaims(item.claims, run) });
      if (steps.at(-1).faults.length > 0) break;
    }
    return steps;
  });
}

/** Errors must be reported at the recorded places; their wording is free, and there may be more. */
function stepDifferences({ errors: expectedErrors = [], ...expected }, { errors = [], ...actual }) {
  const missing = expectedErrors.filter(({ at }) => !errors.some((e) => at === null || e.at === at));
  return [...missing.map(({ at, summary }) => `no error at ${at} (${summary})`), ...differences(expected, actual)];
}

const faultsOf = (steps, more = () => []) =>
  steps.flatMap((step, i) =>
    [...step.faults, ...more(step, i)].map((f) => `step ${i + 1} "${step.observed.command}": ${f}`),
  );

async function fromReference(scenario) {
  const first = await play(scenario, scenario.reference);
  if (faultsOf(first).length > 0) return { faults: faultsOf(first) };
  const second = await play(scenario, scenario.reference);
  if (faultsOf(second).length > 0) return { faults: faultsOf(second) };
  const expected = first.map(({ observed }, i) => ({
    ...agreed(observed, second[i].observed),
    errors: observed.errors,
  }));
  return { faults: [], expected };
}

export async function check(file, engine, { live = false } = {}) {
  const scenario = parse(file);
  if (scenario.reference === "none") return [{ name: file, faults: faultsOf(await play(scenario, engine)) }];
  if (!live && !existsSync(recordingOf(file))) return [{ name: file, faults: ["not recorded"] }];
  const { faults, expected } = live
    ? await fromReference(scenario)
    : { expected: JSON.parse(readFileSync(recordingOf(file), "utf8")) };
  if (!expected) return [{ name: file, faults: faults.map((fault) => `in the reference: ${fault}`) }];
  const commands = (steps) => steps.flatMap(({ command }) => command ?? []).join("\n");
  if (commands(expected) !== commands(scenario.items))
    return [{ name: file, faults: ["the recording is of other commands"] }];
  return [
    {
      name: file,
      faults: faultsOf(await play(scenario, engine), (step, i) => stepDifferences(expected[i], step.observed)),
    },
  ];
}

export async function record(file) {
  const scenario = parse(file);
  if (scenario.reference === "none") return [];
  const { faults, expected } = await fromReference(scenario);
  if (expected) writeFileSync(recordingOf(file), `[\n${expected.map((step) => JSON.stringify(step)).join(",\n")}\n]\n`);
  return [{ name: file, faults }];
}
