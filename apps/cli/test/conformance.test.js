import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, test } from "vitest";
import { TERRACE } from "../../../conformance/lib/engine.js";
import { MOTO, needsOf, unmet } from "../../../conformance/lib/needs.js";
import { filesUnder } from "../../../conformance/lib/paths.js";
import { check } from "../../../conformance/lib/scenarios.js";

const CONFORMANCE = join(import.meta.dirname, "../../../conformance");
const SCENARIOS = join(CONFORMANCE, "scenarios");

const listed = readFileSync(join(CONFORMANCE, "passing.txt"), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"))
  .flatMap((line) => filesUnder(join(SCENARIOS, line)))
  .filter((file) => file.endsWith(".case"));
const cases = [...new Set(listed)].map((file) => ({ file, needs: needsOf(file) }));
const usesMoto = ({ needs }) => needs.includes(MOTO);

// The engine's and the installer's own tests cover these, which would take `npm test` past five minutes.
const isLong = (file) => /^(lifecycle|modules)\b/.test(relative(SCENARIOS, file));

function scenario({ file, needs }, options) {
  test(relative(SCENARIOS, file), { timeout: 600_000, ...options }, async ({ expect, skip }) => {
    skip(isLong(file) && process.env.CI !== "true", "runs with CI=true, or with conformance/run.js");
    const missing = unmet(needs);
    skip(missing.length > 0 && process.env.CI !== "true", missing.join("; "));
    expect(missing).toEqual([]);
    const [{ faults }] = await check(file, TERRACE);
    expect(faults).toEqual([]);
  });
}

describe("conformance", { concurrent: true }, () => {
  // Each of these resets the one server, so they take turns while the others run beside them.
  if (cases.some(usesMoto)) {
    describe("with moto", () => {
      for (const one of cases.filter(usesMoto)) scenario(one, { concurrent: false });
    });
  }
  for (const one of cases) if (!usesMoto(one)) scenario(one);
});
