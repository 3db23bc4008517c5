// The state cannot be written, or a file that the engine wrote has been damaged.
import { mkdirSync, rmSync } from "node:fs";
import { APPLY_JSON, applyUntil, existing, FLEET, listed, missing, openGate, SIZE } from "../lib/fleet.js";
import { APPLY, INIT, PLAN } from "../lib/sandbox.js";
import { events, expect, garbage, refused, survived } from "../lib/verdicts.js";

const STATE = "terraform.tfstate";

/** Every object must be in the state, or in an `errored.tfstate` or a printed state that `state push` accepts. */
async function expectRecoverable(box, job) {
  const untracked = async () => missing(existing(box), await listed(box).catch(() => [])).length;
  const printed = events(job).find((event) => event.state?.lineage)?.state;
  if (printed) box.write({ "printed.tfstate": JSON.stringify(printed) });
  let source = "the state";
  for (const name of ["errored.tfstate", "printed.tfstate"]) {
    if (!box.has(name) || (await untracked()) === 0) continue;
    await box.run(["state", "push", "-force", name]);
    source = name;
  }
  const lost = await untracked();
  expect(lost === 0, `exit ${job.exit}; ${lost} of ${existing(box).length} objects cannot be recovered`);
  return `${refused(job, "apply")}; recovered from ${source}`;
}

async function sizeLimit(box) {
  await box.init({ "old.tf": 'resource "terraform_data" "old" {}\n' });
  await box.must(APPLY);
  box.write(FLEET);
  await box.must(INIT);
  openGate(box);
  const job = survived(await box.run(APPLY_JSON, { shell: 'ulimit -f 16; exec "$@"' }), "apply");
  expect(existing(box).length > 0, "no object was made");
  const known = await listed(box).catch(() => []);
  expect(known.includes("terraform_data.old"), `exit ${job.exit}; the state file no longer holds the old state`);
  return expectRecoverable(box, job);
}

async function replacedByDirectory(box) {
  const job = await applyUntil(box, SIZE - 10);
  await job.until(() => box.has("arrived"), "the gate");
  const old = box.has(STATE) ? { [STATE]: box.read(STATE) } : {};
  rmSync(box.path(STATE), { force: true });
  mkdirSync(box.path(STATE));
  openGate(box);
  survived(await job.done, "apply");
  rmSync(box.path(STATE), { recursive: true, force: true });
  box.write(old);
  return expectRecoverable(box, job);
}

const damaged = (name, args, damage) => async (box) => {
  await box.init({ "main.tf": 'resource "local_file" "a" {\n  filename = "object"\n  content  = "a"\n}\n' });
  await box.must(APPLY);
  rmSync(box.path("object"), { force: true });
  await box.must([...PLAN, "-out=tfplan"]);
  expect(box.has(name), `${name} was never written`);
  box.write({ [name]: damage(box.read(name)) });
  const before = [name, STATE].map((file) => [file, box.read(file)]);
  const job = await box.run(args);
  for (const [file, bytes] of before) expect(box.has(file) && box.read(file).equals(bytes), `${file} was overwritten`);
  expect(!box.has("object"), "the apply went ahead");
  return refused(job, args[0]);
};

const truncate = (bytes) => bytes.subarray(0, Math.floor(bytes.length * 0.8));
const scramble = (bytes) => garbage(bytes.length);

export const storage = {
  "state-size-limit": sizeLimit,
  "state-is-directory": replacedByDirectory,
  "state-truncated": damaged(STATE, APPLY, truncate),
  "state-garbage": damaged(STATE, APPLY, scramble),
  "plan-truncated": damaged("tfplan", [...APPLY, "tfplan"], truncate),
  "plan-garbage": damaged("tfplan", [...APPLY, "tfplan"], scramble),
  "lockfile-truncated": damaged(".terraform.lock.hcl", INIT, truncate),
  "lockfile-garbage": damaged(".terraform.lock.hcl", INIT, scramble),
};
