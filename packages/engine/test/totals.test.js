import { limits } from "@terrace/diagnostics";
import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { Report } from "../src/run/report.ts";
import { Totals } from "../src/run/totals.ts";

test.each([
  ["resource", limits.allInstances],
  ["module", limits.allModuleInstances],
])("instances of every %s count together, and are refused once", (kind, limit) => {
  const report = new Report();
  const totals = new Totals(report);
  totals.addInstances(kind, limit - 1);
  totals.addInstances(kind, 1);
  expect(report.diagnostics).toEqual([]);
  for (const _ of [1, 2]) expect(() => totals.addInstances(kind, 1)).toThrow();
  expect(report.diagnostics).toMatchObject([{ summary: "Too many instances" }]);
});

test("a long text that is shared counts once", () => {
  const report = new Report();
  const totals = new Totals(report);
  const text = "x".repeat(1_000_000);
  const [shared, times] = [Value.string(text), limits.allText / text.length];
  for (let count = 0; count <= times; count++) totals.addValue(Value.tuple([shared]));
  expect(report.diagnostics).toEqual([]);
  expect(() => totals.addValue(Value.tuple(Array.from({ length: times }, () => ({ ...shared }))))).toThrow();
  expect(report.diagnostics).toMatchObject([{ summary: "Invalid value" }]);
});
