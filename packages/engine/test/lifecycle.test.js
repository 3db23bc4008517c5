import { parseResourceInstance, parseTarget } from "@terrace/addrs";
import { encodeState } from "@terrace/state";
import { expect, test } from "vitest";
import { actionsOf, applied, CREATE_FIRST, Project, summaries, thing } from "./project.js";

const pair = (version, ...lines) =>
  thing("a", `triggers_replace = "${version}"`) + thing("b", "triggers_replace = fake_thing.a.id", ...lines);

test("a replacement deletes users first, and creates them last", async () => {
  const project = await (await applied(pair(1))).write(pair(2)).converge();
  expect(project.fake.log).toEqual(["delete b#1", "delete a#1", "create a#2", "create b#2"]);
});

test("create_before_destroy spreads to what a block uses, and the plan says so", async () => {
  const project = (await applied(pair(1))).write(pair(2, CREATE_FIRST));
  expect((await project.planned()).changes.map(({ action, forcedBy }) => [action, forcedBy])).toEqual([
    ["create-then-delete", "fake_thing.b"],
    ["create-then-delete", undefined],
  ]);
  expect((await project.converge()).fake.log).toEqual(["create a#2", "create b#2", "delete b#1", "delete a#1"]);
});

test("removed blocks are deleted in the order that the state remembers", async () => {
  const project = await applied(thing("a") + thing("b"));
  await project.write(thing("a") + thing("b", "depends_on = [fake_thing.a]")).converge();
  expect(project.fake.log).toEqual([]);
  expect((await project.write("").converge()).fake.log).toEqual(["delete b#1", "delete a#1"]);
});

test("a plan changes neither the state nor an object", async () => {
  const project = await applied(pair(1));
  project.fake.objects.delete("b#1");
  const before = encodeState(project.state);
  const plan = await project.planned();
  expect([actionsOf(plan), actionsOf({ changes: plan.drift })]).toEqual([
    ["create fake_thing.b"],
    ["delete fake_thing.b"],
  ]);
  expect([encodeState(project.state), project.fake.ids]).toEqual([before, ["a#1"]]);
});

test("an update whose unknown input comes out unchanged keeps the object", async () => {
  const files = (version) =>
    thing("a", `triggers_replace = "${version}"`, 'input = "same"') + thing("b", "input = fake_thing.a.output");
  const project = await (await applied(files(1))).write(files(2)).converge();
  expect(project.fake.log).toEqual(["delete a#1", "create a#2"]);
});

test("-replace, -target and -exclude reach what they should", async () => {
  const project = new Project(pair(1) + thing("c"));
  const [a, b] = [parseTarget("fake_thing.a"), parseTarget("fake_thing.b")];
  expect(actionsOf(await project.planned({ excludes: [a] }))).toEqual(["create fake_thing.c"]);
  expect((await project.converge({ targets: [b] })).fake.ids).toEqual(["a#1", "b#1"]);
  await project.converge({ replace: [parseResourceInstance("fake_thing.b")] });
  expect(project.fake.ids).toEqual(["a#1", "b#2", "c#1"]);
  expect((await project.converge({ mode: "destroy", targets: [a] })).fake.log).toEqual(["delete b#2", "delete a#1"]);
});

test("prevent_destroy stops a replacement and a destroy", async () => {
  const guard = "lifecycle { prevent_destroy = true }";
  const project = await applied(pair(1, guard));
  expect(summaries(await project.plan({ mode: "destroy" }))).toEqual(["Instance cannot be destroyed"]);
  expect(summaries(await project.write(pair(2, guard)).plan())).toEqual(["Instance cannot be destroyed"]);
});

test("a moved object is deleted after the users that know it by its old name", async () => {
  const project = await applied(thing("a") + thing("b", "input = fake_thing.a.id"));
  project.fake.intercept = async ({ name }, proceed) => {
    if (name === "b") await new Promise((resolve) => setImmediate(resolve));
    return proceed();
  };
  await project.write(`${thing("z")}moved {;from = fake_thing.a;to = fake_thing.z;}`).converge({ mode: "destroy" });
  expect(project.fake.log).toEqual(["delete b#1", "delete a#1"]);
});

test("a provider configured from a resource lets both be replaced", async () => {
  const files = (version) => `resource "terraform_data" "key" { triggers_replace = ${version} }
    provider "fake" { token = terraform_data.key.id }
    ${thing("a", `triggers_replace = "${version}"`)}`;
  const project = await (await applied(files(1))).write(files(2)).converge();
  expect(project.fake.log).toEqual(["delete a#1", "create a#2"]);
  expect((await project.converge({ mode: "destroy" })).state.instances.size).toBe(0);
});

test("a dependent that -target leaves out decides the stored flag, but not the order", async () => {
  const files = (version) =>
    thing("a", `triggers_replace = ${version}`) + thing("b", "input = fake_thing.a.id", CREATE_FIRST);
  const project = await (await applied(files(1))).write(files(2)).converge({ targets: [parseTarget("fake_thing.a")] });
  expect(project.fake.log).toEqual(["delete a#1", "create a#2"]);
  expect(project.state.instances.get("fake_thing.a").current.createBeforeDestroy).toBe(true);
});

test("a target that needs a whole module takes in the blocks removed from it", async () => {
  const files = (inner) => ({
    "main.tf": `module "m" { source = "./m" };${thing("a", "depends_on = [module.m]")}`,
    "m/main.tf": inner,
  });
  const plan = await (await applied(files(thing("gone"))))
    .write(files(""))
    .planned({ targets: [parseTarget("fake_thing.a")] });
  expect(actionsOf(plan)).toEqual(["delete module.m.fake_thing.gone"]);
});

test("a dependent that is only created does not make an orphan's deletion late", async () => {
  const files = (count) => thing("a", `count = ${count}`) + thing("b", "input = length(fake_thing.a)");
  const created = thing("c", "input = fake_thing.b.id", CREATE_FIRST);
  expect((await (await applied(files(1))).write(files(0) + created).converge()).fake.log).toEqual([
    "delete a#1",
    "update b#1",
    "create c#1",
  ]);
});

test.each([
  ["depends_on = [fake_thing.a]", ["delete a#1", "delete b#1"]],
  ["input = fake_thing.a.id", ["delete b#1", "delete a#1"]],
])("a destroy follows a reversed dependency unless the object still rests on the old one: %s", async (line, order) => {
  const project = await applied(thing("a") + thing("b", line));
  await project.write(thing("a", "depends_on = [fake_thing.b]") + thing("b")).converge({ mode: "destroy" });
  expect(project.fake.log).toEqual(order);
});

test("what now depends on a whole module is destroyed before the blocks removed from it", async () => {
  const files = (line, inner) => ({
    "main.tf": `module "m" { source = "./m" };${thing("a", line)}`,
    "m/main.tf": inner,
  });
  const project = await applied(files("", thing("gone")));
  project.fake.intercept = async ({ name }, proceed) => {
    if (name === "a") await new Promise((resolve) => setImmediate(resolve));
    return proceed();
  };
  await project.write(files("depends_on = [module.m]", "")).converge({ mode: "destroy" });
  expect(project.fake.log).toEqual(["delete a#1", "delete gone#1"]);
});
