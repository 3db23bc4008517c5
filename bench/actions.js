// The commands that are timed, and the evidence that an engine did their work.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.js";

const BATCH = ["-input=false", "-no-color"];
export const INIT = ["init", ...BATCH];

// For each timed command: its arguments, its exit status, and how to read the work it did.
export const actions = {
  plan: { args: ["plan", "-out=tfplan", ...BATCH], evidence: planEvidence },
  apply: { args: ["apply", "-auto-approve", ...BATCH], evidence: stateEvidence },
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
  const resourcesIn = (module) => [...(module?.resources ?? []), ...(module?.child_modules ?? []).flatMap(resourcesIn)];
  const results = resourcesIn(values?.root_module).map((r) => [r.address, r.values.output ?? r.values.uses]);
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
