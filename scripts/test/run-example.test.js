import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("the example applies, and then has nothing left to do", () => {
  const script = join(import.meta.dirname, "../run-example.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [script], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("11 added, 0 changed, 0 destroyed");
  expect(stdout).toContain('"10.20.1.11:8080"');
});
