// Two applies want the same local state.
import { GATE, listed, openGate } from "../lib/fleet.js";
import { APPLY } from "../lib/sandbox.js";
import { expect, refused, succeeded } from "../lib/verdicts.js";

const FILES = { "main.tf": `resource "terraform_data" "gate" {\n  ${GATE}\n}\n` };
const TERRAFORM = { engine: ["terraform"] };

const arrivals = (box) => (box.has("arrived") ? box.read("arrived").length : 0);

/** The winner waits at the gate until the loser has given up. */
async function expectOneWinner(box, jobs) {
  const both = jobs[0].until(() => arrivals(box) > 1, "the gate").catch(() => {});
  await Promise.race([both, ...jobs.map((job) => job.done)]);
  expect(arrivals(box) < 2, "both applies ran");
  const loser = jobs.find((job) => job.exit !== undefined);
  const note = refused(await loser.done, "the first apply to end");
  expect(/lock/i.test(loser.output), `the refusal does not mention the lock (${note})`);
  openGate(box);
  succeeded(await jobs.find((job) => job !== loser).done, "the other apply");
  expect(
    arrivals(box) === 1 && (await listed(box)).includes("terraform_data.gate"),
    "the winner's work is not in the state",
  );
  return note;
}

async function race(box) {
  let note;
  for (let round = 0; round < 5; round++) {
    await box.init(FILES);
    note = await expectOneWinner(box, [box.start(APPLY), box.start(APPLY)]);
  }
  return note;
}

const inTurn = (first, second) => async (box) => {
  await box.init(FILES);
  const holder = box.start(APPLY, first);
  await holder.until(() => arrivals(box) > 0, "the gate");
  return expectOneWinner(box, [holder, box.start(APPLY, second)]);
};

export const locks = {
  "lock-race": race,
  "lock-held-by-terraform": inTurn(TERRAFORM, {}),
  "lock-stops-terraform": inTurn({}, TERRAFORM),
};
