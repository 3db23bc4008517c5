// Expression suites: each line of a .jsonl file is one expression and what it evaluates to.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { differences } from "./compare.js";
import { errorsIn, events, inSandbox, parseJson, UNKNOWN, withUnknowns } from "./engine.js";

const SUPPORT = new URL("../expressions/support", import.meta.url);
const read = (file) =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const isPartlyUnknown = (result) => JSON.stringify(result.value ?? null).includes(UNKNOWN);

/** Evaluates `cases` in one plan, setting aside those that fail; halves the batch when the engine names no case. */
async function evaluate(engine, cases) {
  if (cases.length === 0) return [];
  const outcome = await inSandbox(engine, (sandbox) => planBatch(sandbox, cases));
  if (outcome.crash && cases.length === 1) return [outcome];
  if (outcome.crash) {
    const half = cases.length >> 1;
    return [...(await evaluate(engine, cases.slice(0, half))), ...(await evaluate(engine, cases.slice(half)))];
  }
  if (outcome.results) return outcome.results;
  const rest = await evaluate(
    engine,
    cases.filter((_, i) => !outcome.failed.has(i)),
  );
  return cases.map((_, i) => (outcome.failed.has(i) ? { error: outcome.failed.get(i) } : rest.shift()));
}

async function planBatch({ dir, sh }, cases) {
  cpSync(SUPPORT, dir, { recursive: true });
  cases.forEach(({ expr }, i) => {
    const source = `output "c${i}" {\n  sensitive = true\n  value = local.c${i}\n}\nlocals {\n  c${i} = ${expr}\n}\n`;
    writeFileSync(join(dir, `c${i}.tf`), source);
  });
  const plan = await sh("tf plan -json -input=false -out=.plan");
  if (plan.exit !== 0) {
    const failed = new Map();
    for (const { at, summary } of errorsIn(events(plan.stdout).map((event) => event.diagnostic))) {
      const index = /^c(\d+)\.tf:/.exec(at ?? "")?.[1];
      if (index && !failed.has(Number(index))) failed.set(Number(index), summary);
    }
    return failed.size > 0 ? { failed } : { crash: (plan.stderr || plan.stdout).slice(-300) || `exit ${plan.exit}` };
  }
  const show = await sh("tf show -json .plan");
  if (show.exit !== 0) return { crash: show.stderr.slice(-300) || `exit ${show.exit}` };
  const shown = parseJson(show.stdout);
  const results = cases.map((_, i) => {
    const change = shown.output_changes?.[`c${i}`] ?? {};
    return {
      value: withUnknowns(change.after, change.after_unknown),
      type: shown.planned_values?.outputs?.[`c${i}`]?.type,
    };
  });
  await addTypesOfUnknowns(sh, results);
  return { results };
}

/** A plan gives no type for an unknown or null value, so the console is asked, in its own notation. */
async function addTypesOfUnknowns(sh, results) {
  const indexes = [...results.keys()].filter((i) => results[i].value === null || isPartlyUnknown(results[i]));
  if (indexes.length === 0) return;
  const { stdout } = await sh("tf console", `type([${indexes.map((i) => `local.c${i}`).join(", ")}])\n`);
  const types = stdout
    .trim()
    .split("\n")
    .slice(1, -1)
    .join("\n")
    .split(/\n(?= {4}[a-z])/);
  for (const [n, index] of indexes.entries()) {
    results[index].type = types[n]?.replace(/\s+/g, "").replace(/,(?=[\]}]|$)/g, "");
  }
}

/** Any error matches an error, and an unknown's type may be more exact than the recorded `dynamic`. */
function faultsIn(expect, result) {
  if (expect?.error && result.error) return [];
  if (expect && isPartlyUnknown(expect)) {
    const pattern = expect.type.replace(/[^\w]/g, "\\$&").replaceAll("dynamic", ".+");
    if (new RegExp(`^${pattern}$`).test(result.type)) return differences(expect.value, result.value, "/value");
  }
  return differences(expect, result);
}

export async function check(file, engine) {
  const cases = read(file);
  const [probe] = await evaluate(engine, [{ expr: "1" }]);
  const results = probe.value === 1 ? await evaluate(engine, cases) : cases.map(() => probe);
  return cases.map(({ expr, expect }, i) => ({
    name: `${file}:${i + 1}  ${expr.slice(0, 160)}`,
    faults: faultsIn(expect, results[i]),
  }));
}

export async function record(file) {
  const cases = read(file);
  for (const reference of ["terraform", "tofu"]) {
    const own = cases.filter((c) => (c.reference ?? "terraform") === reference);
    for (const [i, result] of (await evaluate(reference, own)).entries()) own[i].expect = result;
  }
  writeFileSync(file, cases.map((c) => `${JSON.stringify(c)}\n`).join(""));
  return cases.map(({ expr, expect }) => ({
    name: `${file}  ${expr.slice(0, 160)}`,
    faults: expect?.crash ? [`the reference gave no result: ${expect.crash}`] : [],
  }));
}
