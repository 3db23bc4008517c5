import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EMPTY_STATE } from "./states.js";
import { TOLERANCES, toleranceFor } from "./tolerances.js";

test.each(TOLERANCES)("the manual lists $row", ({ row }) => {
  const manual = readFileSync(new URL("../../../../docs/compatibility.md", import.meta.url), "utf8");
  expect(manual).toContain(`\n| ${row}`);
});

test("a stray deletion excuses only itself", () => {
  const deletion = (address) => ({
    address,
    action_reason: "delete_because_no_module",
    change: { actions: ["delete"], before: { id: "old" } },
  });
  const [stray, targeted, ofOtherCall] = ["m[0]", "m[1]", "n[0]"].map((call) => `module.${call}.terraform_data.a`);
  const context = {
    step: { flags: ["-target=module.m[1]"], state: EMPTY_STATE },
    ours: { plan: {}, events: [] },
    theirs: { state: EMPTY_STATE, plan: { resource_changes: [stray, targeted, ofOtherCall].map(deletion) } },
  };
  const excuse = (subject) => toleranceFor({ aspect: "planned actions", subject, theirs: "delete" }, context);
  expect(excuse(stray)).toBe("`-target` or `-exclude` picks among a block's instances");
  expect(excuse(targeted)).toBeUndefined();
  expect(excuse(ofOtherCall)).toBeUndefined();
});
