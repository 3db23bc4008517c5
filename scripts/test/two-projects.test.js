import { expect, onTestFinished, test, vi } from "vitest";

test("examples/two-projects cancels one of two applies, and loses nothing", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import("../../examples/two-projects/run.js");

  const lines = log.mock.calls.map(([line]) => line);
  const linesOf = (stage) => lines.flatMap((line) => line.split(`${stage}: `).slice(1));
  const made = (name) => [`apply_start terraform_data.${name}`, `apply_complete terraform_data.${name}`];
  expect(linesOf("production")).toEqual([
    ...["network", "database", "app"].flatMap(made),
    "app = production-network/database/app",
    "made network, database, app; the state has 3 objects",
  ]);
  expect(linesOf("staging")).toEqual([
    ...["network", "database"].flatMap(made),
    "Operation cancelled",
    "made network, database; the state has 2 objects",
    "still to create: terraform_data.app",
    ...made("app"),
    "made network, database, app; the state has 3 objects",
  ]);
  // Each had begun before the other ended.
  const at = (line) => lines.indexOf(line);
  expect(at("staging: apply_start terraform_data.network")).toBeLessThan(
    at("production: apply_complete terraform_data.app"),
  );
  expect(at("production: apply_start terraform_data.network")).toBeLessThan(at("staging: Operation cancelled"));
});
