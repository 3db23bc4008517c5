// The engine, its provider or its reader goes away in the middle of an apply.
import { setTimeout as sleep } from "node:timers/promises";
import {
  APPLY_JSON,
  applyUntil,
  existing,
  expectNoProviders,
  expectRecovery,
  FLEET,
  listed,
  missing,
  openGate,
  reported,
  SIZE,
  unlockIfNeeded,
} from "../lib/fleet.js";
import { send } from "../lib/job.js";
import { expect, refused, survived } from "../lib/verdicts.js";

const killedAt = (moments, pauseMs) => async (box) => {
  const total = { complete: 0, lost: 0, untracked: 0, emptied: 0, unreadable: 0, locked: 0 };
  for (const moment of moments) {
    const job = await applyUntil(box, moment);
    if (pauseMs > 0) await sleep(pauseMs);
    job.kill();
    await job.done;
    expect(missing(reported(job), existing(box)).length === 0, "an object was reported complete but does not exist");
    if (box.has("terraform.tfstate") && box.read("terraform.tfstate").length === 0) total.emptied++;
    if (await unlockIfNeeded(box)) total.locked++;
    const known = await listed(box).catch(() => {
      total.unreadable++;
      return [];
    });
    total.complete += reported(job).length;
    total.lost += missing(reported(job), known).length;
    total.untracked += missing(existing(box), known).length;
  }
  const note =
    `${total.lost} of ${total.complete} completed objects lost in ${moments.length} kill(s); ` +
    `${total.untracked} with those in flight; states: ${total.emptied} empty, ${total.unreadable} unreadable, ${total.locked} locked`;
  expect(total.lost === 0 && total.unreadable === 0, note);
  await expectRecovery(box);
  return note;
};

async function expectAllTracked(box) {
  const objects = existing(box);
  const untracked = missing(objects, await listed(box));
  expect(untracked.length === 0, `${untracked.length} of ${objects.length} existing objects are not in the state`);
  return `${objects.length} objects made, all in the state`;
}

const stoppedBy = (signal, options) => async (box) => {
  const job = await applyUntil(box, 15);
  job.signal(signal, options);
  survived(await job.done, "apply");
  expect(job.exit === 1, `apply: exit ${job.exit}, not 1`);
  expect(existing(box).length < SIZE - 10, "the apply went on starting new objects");
  const note = await expectAllTracked(box);
  expect(!box.has(".terraform.tfstate.lock.info"), "the lock file was left behind");
  await expectNoProviders(job);
  await expectRecovery(box);
  return note;
};

async function providerKilled(box) {
  const job = await applyUntil(box, 15);
  const providers = job.providers();
  expect(providers.length > 0, "the engine has no provider process");
  for (const { pid } of providers) send(pid, "SIGKILL");
  openGate(box);
  survived(await job.done, "apply");
  const note = job.exit === 0 ? await expectAllTracked(box) : refused(job, "apply");
  const lost = missing(reported(job), await listed(box));
  expect(lost.length === 0, `${lost.length} completed objects lost`);
  await expectRecovery(box);
  return note;
}

// The engine may finish or stop, as long as it loses and leaves nothing.
const readBy = (reader) => async (box) => {
  await box.init(FLEET);
  openGate(box);
  const job = survived(await box.run(APPLY_JSON, { shell: `exec "$@" > >(${reader})` }), "apply");
  const note = await expectAllTracked(box);
  await expectNoProviders(job);
  await expectRecovery(box);
  return `exit ${job.exit}; ${note}`;
};

export const interruptions = {
  "sigkill-busy": killedAt([1, 12, 24, 36, 48], 0),
  "sigkill-idle": killedAt([SIZE - 10], 2000),
  sigint: stoppedBy("SIGINT"),
  "sigint-group": stoppedBy("SIGINT", { group: true }),
  sigterm: stoppedBy("SIGTERM"),
  "provider-killed": providerKilled,
  "stdout-closed-early": readBy("head -1"),
  "stdout-closed-mid-apply": readBy("grep -m 15 apply_complete"),
};
