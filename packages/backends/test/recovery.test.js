import { expect, test } from "vitest";
import { chooseRecovery } from "../src/journal/recovery.ts";

const journalWith = (...snapshots) => ({
  header: { base: "base" },
  entries: [{ kind: "record" }, ...snapshots.map((fingerprint) => ({ kind: "snapshot", fingerprint }))],
});

test.each([
  [[], ["base"], true],
  [[], ["other"], false],
  [[], ["laid out anew", "base"], true],
  [[], "torn", false],
  [["one", "two"], ["base"], true],
  [["one", "two"], ["one"], true],
  [["one", "two"], ["two"], true],
  [["one", "two"], ["other"], false],
  [["one"], "torn", true],
])("a journal with the snapshots %j fits the stored state %j: %s", (snapshots, stored, fits) => {
  const journal = journalWith(...snapshots);
  expect(chooseRecovery(journal, stored, false)).toEqual({ choice: fits ? "continue" : "overtaken", fits });
  expect(chooseRecovery(journal, stored, true)).toEqual({ choice: "live", fits });
});
