// The guard is given plans that a faulty planner might have made: sound ones, with a deletion put in or a fact changed.
import { BUILT_IN_PROVIDER, formatResourceInstance, parseTarget } from "@terrace/addrs";
import { builtInProvider, inProcessPool } from "@terrace/providers";
import { expect, test } from "vitest";
import { replayPlan } from "../src/evaluate/replay.ts";
import { unexplainedDeletions } from "../src/plan/deletion-guard.ts";
import { Report } from "../src/run/report.ts";
import { FAKE } from "./fake-provider.js";
import { applied, thing } from "./project.js";

const MODULE = thing("a") + thing("b", "depends_on = [fake_thing.a]");
const files = (root) => ({ "main.tf": `module "m" {;source = "./m";count = 2;};${root}`, "m/main.tf": MODULE });
const BEFORE = files(
  thing("net") + thing("host", "count = 2", "depends_on = [fake_thing.net]") + thing("old") + thing("kept"),
);
const AFTER = files(
  `${thing("net")}${thing("host", "count = 1", "depends_on = [fake_thing.net]")}removed {;from = fake_thing.kept;lifecycle { destroy = false };}`,
);

async function verdict(name, fields, { targets = [], excludes = [], mode = "normal" } = {}) {
  const project = (await applied(BEFORE)).write(AFTER);
  const sound = await project.planned();
  const { address, provider } = project.state.instances.get(name);
  const change = { address, provider, action: "delete", replacePaths: [], ...fields };
  const providers = inProcessPool(
    new Map([
      [BUILT_IN_PROVIDER, builtInProvider()],
      [FAKE, project.fake],
    ]),
  );
  const { run } = await replayPlan(
    { tree: (await project.loaded).tree, providers, workspace: "default" },
    sound,
    new Report(),
  );
  const filters = {
    targets: targets.map((one) => parseTarget(one)),
    excludes: excludes.map((one) => parseTarget(one)),
  };
  const errors = unexplainedDeletions(run, { ...sound, ...filters, mode, changes: [change] }, project.state.instances);
  expect(errors.map((error) => error.address)).toEqual(errors.map(() => formatResourceInstance(address)));
  return errors[0]?.detail.match(/but (.*)\. This is a bug/)[1];
}

const UNWANTED = { reason: "delete_because_count_index" };
const GONE = { reason: "delete_because_no_resource_config" };
const replaced = (reason) => ({ action: "delete-then-create", reason });
const destroy = (filters) => ({ mode: "destroy", ...filters });

test.each([
  ["fake_thing.host[1]", UNWANTED, {}],
  ["fake_thing.old", GONE, {}],
  ["fake_thing.net", { ...replaced("replace_because_cannot_update"), replacePaths: [["name"]] }, {}],
  ["fake_thing.net", {}, destroy()],
  ["fake_thing.host[0]", { reachedFrom: "fake_thing.net" }, destroy({ targets: ["fake_thing.net"] })],
  ["module.m[0].fake_thing.a", {}, destroy({ excludes: ["module.m[1].fake_thing.b"] })],
])("%s may go with %j under %j", async (name, fields, request) => {
  expect(await verdict(name, fields, request)).toBeUndefined();
});

test.each([
  ["fake_thing.host[0]", UNWANTED, {}, "the configuration may still have it"],
  ["module.m[1].fake_thing.a", { reason: "delete_because_no_module" }, {}, "the configuration may still have it"],
  ["fake_thing.old", {}, {}, "no reason is given"],
  ["fake_thing.kept", GONE, {}, "a removed block says destroy = false"],
  ["fake_thing.net", { deposed: "0a1b2c3d" }, {}, "the state has no such object"],
  ["fake_thing.net", replaced("replace_because_tainted"), {}, "nothing calls for its replacement"],
  ["fake_thing.net", replaced("replace_by_request"), {}, "nothing calls for its replacement"],
  ["fake_thing.old", GONE, { mode: "refresh-only" }, "the plan is only to refresh"],
  ["fake_thing.old", GONE, { targets: ["fake_thing.net"] }, "no target names it or takes it in"],
  [
    "fake_thing.host[1]",
    { ...UNWANTED, reachedFrom: "fake_thing.net" },
    { targets: ["fake_thing.net"] },
    "fake_thing.net is not a target that needs it",
  ],
  [
    "module.m[1].fake_thing.b",
    { reachedFrom: "module.m[0].fake_thing.a" },
    destroy({ targets: ["module.m[0]"] }),
    "the state does not say that it depends on module.m[0].fake_thing.a",
  ],
  [
    "module.m[1].fake_thing.b",
    { reachedFrom: "module.m[1].fake_thing.a" },
    destroy({ targets: ["module.m[0]"] }),
    "module.m[1].fake_thing.a does not depend on any target",
  ],
  ["fake_thing.old", GONE, { excludes: ["fake_thing.old"] }, "it is excluded"],
  ["fake_thing.host[1]", UNWANTED, { excludes: ["fake_thing.net"] }, "it needs fake_thing.net, which is excluded"],
  ["fake_thing.net", {}, destroy({ excludes: ["fake_thing.host[0]"] }), "something excluded depends on it"],
])("%s may not go with %j under %j", async (name, fields, request, fault) => {
  expect(await verdict(name, fields, request)).toBe(fault);
});
