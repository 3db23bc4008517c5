import { State } from "@terrace/state";
import { expect, test } from "vitest";
import { checkNotStale, checkSameProviders } from "../src/index.ts";
import { planOf } from "./plans.js";

const stateAt = ([lineage, serial]) => Object.assign(new State(), { lineage, serial });

function refusalOf(check) {
  try {
    return check();
  } catch (thrown) {
    return thrown.diagnostics[0].summary;
  }
}

test.each([
  [["a", 3], ["a", 3], undefined],
  [["", 0], ["", 0], undefined],
  [["a", 3], ["a", 4], "Saved plan is stale"],
  [["", 0], ["a", 0], "Saved plan is stale"],
  [["a", 3], ["b", 3], "Saved plan does not match the given state"],
])("a plan from the state %j, applied to %j", (before, now, refusal) => {
  expect(refusalOf(() => checkNotStale(planOf({ priorState: stateAt(before) }), stateAt(now)))).toBe(refusal);
});

test.each([
  ["1.0.0", ["h1:other", "h1:same"], undefined],
  ["1.0.0", ["h1:other"], "Inconsistent dependency lock file"],
  ["1.0.1", ["h1:same"], "Inconsistent dependency lock file"],
])("a plan made with a provider that is now locked at %s %j", (version, hashes, refusal) => {
  const providers = new Map([["p", { version: "1.0.0", hashes: ["h1:same"] }]]);
  expect(refusalOf(() => checkSameProviders({ providers }, new Map([["p", { version, hashes }]])))).toBe(refusal);
});
