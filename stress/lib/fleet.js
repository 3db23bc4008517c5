// A configuration whose objects are files, so that what really exists can be compared with the state.
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { APPLY, PLAN } from "./sandbox.js";
import { errorLine, events, expect, succeeded } from "./verdicts.js";

export const SIZE = 60;
export const APPLY_JSON = [...APPLY, "-json"];

/** A provisioner that adds a line to the file `arrived`, then holds the apply until the file `proceed` exists. */
export const GATE = `provisioner "local-exec" {
    command = "echo >>arrived; for i in $(seq 600); do [ -e proceed ] && break; sleep 0.1; done"
  }`;

const batch = (name, count, after) => `resource "local_file" "${name}" {
  count      = ${count}
  filename   = "objects/${name}-\${count.index}"
  content    = "object"
  depends_on = [${after}]
  provisioner "local-exec" {
    command = "sleep \${0.05 + count.index % 7 * 0.03}"
  }
}
`;

/** Fifty objects, a gate that keeps the apply from ending before the fault, and ten more objects. */
export const FLEET = {
  "main.tf": `${batch("early", SIZE - 10, "")}
resource "terraform_data" "gate" {
  depends_on = [local_file.early]
  ${GATE}
}
${batch("late", 10, "terraform_data.gate")}`,
};

export const openGate = (box) => box.write({ proceed: "" });

export const reported = (job) =>
  events(job)
    .filter((event) => event.type === "apply_complete")
    .map((event) => event.hook.resource.addr);

export const existing = (box) =>
  (box.has("objects") ? readdirSync(box.path("objects")) : []).map((name) =>
    name.replace(/(\w+)-(\d+)/, "local_file.$1[$2]"),
  );

export const missing = (addresses, known) => addresses.filter((address) => !known.includes(address));

export async function applyUntil(box, completions) {
  await box.init(FLEET);
  const job = box.start(APPLY_JSON);
  await job.until(() => reported(job).length >= completions, `${completions} objects were complete`);
  return job;
}

/** What `state list` knows. Having no state at all is an empty list; an unreadable state is a failure. */
export async function listed(box) {
  const job = await box.run(["state", "list", "-no-color"]);
  const absent = !box.has("terraform.tfstate") || box.read("terraform.tfstate").length === 0;
  return job.exit === 1 && absent ? [] : succeeded(job, "state list").stdout.split("\n").filter(Boolean);
}

/** Runs force-unlock if a plan is refused for a lock, and says whether it had to. */
export async function unlockIfNeeded(box) {
  const job = await box.run(PLAN);
  const id = job.exit === 1 && /lock/i.test(errorLine(job)) && /\bID:\s+(\S+)/.exec(job.output)?.[1];
  if (id) await box.must(["force-unlock", "-force", id]);
  return Boolean(id);
}

export async function expectNoProviders(job) {
  for (let tries = 0; tries < 20 && job.providers().length > 0; tries++) await sleep(100);
  expect(job.providers().length === 0, "a provider was left running");
}

/** The next apply gets the lock and finishes the work. */
export async function expectRecovery(box) {
  openGate(box);
  await box.must(APPLY);
  const objects = existing(box);
  expect(
    objects.length === SIZE && missing(objects, await listed(box)).length === 0,
    "the next apply did not finish the work",
  );
}
