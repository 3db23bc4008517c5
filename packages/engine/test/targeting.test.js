import { parseResourceInstance, parseTarget } from "@terrace/addrs";
import { describe, expect, test } from "vitest";
import { actionsOf, applied, CREATE_FIRST, Project, succeeded, summaries, thing } from "./project.js";

const only = (...names) => ({ targets: names.map((name) => parseTarget(name)) });
const without = (...names) => ({ excludes: names.map((name) => parseTarget(name)) });
const destroy = (filter) => ({ mode: "destroy", ...filter });
const planned = async (project, request) => actionsOf(await project.planned(request));
const CHAIN = thing("a") + thing("b", "depends_on = [fake_thing.a]");
const sites = (body, ...more) => ({
  "main.tf": ['module "m" {;source = "./m";count = 2;}', ...more].join(";"),
  "m/main.tf": body,
});

describe("a targeted destroy", () => {
  test("takes the dependents in the target's module instance and outside the module, and says why", async () => {
    const project = await applied(sites(CHAIN, thing("c", "depends_on = [module.m]")));
    const plan = await project.planned(destroy(only("module.m[1].fake_thing.a")));
    expect(actionsOf(plan).map((action, index) => [action, plan.changes[index].reachedFrom])).toEqual([
      ["delete fake_thing.c", "module.m[1].fake_thing.a"],
      ["delete module.m[1].fake_thing.a", undefined],
      ["delete module.m[1].fake_thing.b", "module.m[1].fake_thing.a"],
    ]);
  });

  test("spares an object whose reference was never applied", async () => {
    const project = (await applied(thing("a") + thing("b"))).write(CHAIN);
    expect(await planned(project, destroy(only("fake_thing.a")))).toEqual(["delete fake_thing.a"]);
  });

  test("spares a target's dependency that no longer depends on another target", async () => {
    const project = await applied(CHAIN + thing("c", "depends_on = [fake_thing.b]"));
    project.write(thing("a") + thing("b") + thing("c", "depends_on = [fake_thing.b]"));
    const request = destroy(only("fake_thing.a", "fake_thing.c"));
    expect(await planned(project, request)).toEqual(["delete fake_thing.a", "delete fake_thing.c"]);
  });

  test("with an exclusion spares what that needs in its own module instance alone", async () => {
    expect(await planned(await applied(sites(CHAIN)), destroy(without("module.m[0].fake_thing.b")))).toEqual([
      "delete module.m[1].fake_thing.a",
      "delete module.m[1].fake_thing.b",
    ]);
  });
});

test("an output of an instance that a target leaves unmade has that attribute's type", async () => {
  const project = new Project(`${thing("a", "count = 2")};output "ids" { value = fake_thing.a[*].id }`);
  const { state } = succeeded(await project.apply(await project.planned(only("fake_thing.a[1]"))));
  expect(state.outputs.get("ids").value.items.map(({ type }) => type.kind)).toEqual(["string", "string"]);
});

describe("an object whose block is gone", () => {
  const after = async (...root) => (await applied(sites(thing("a") + thing("old")))).write(sites(thing("a"), ...root));
  const both = ["delete module.m[0].fake_thing.old", "delete module.m[1].fake_thing.old"];

  test("is not deleted for an output that reads its module", async () => {
    expect(await planned(await after('output "all" { value = module.m }'), only("module.m[0].fake_thing.a"))).toEqual(
      [],
    );
  });

  test("is deleted for a target that waits for its module", async () => {
    const project = await after(thing("c", "depends_on = [module.m]"));
    expect(await planned(project, only("fake_thing.c"))).toEqual(["create fake_thing.c", ...both]);
  });

  test("stays if its module waits for something excluded", async () => {
    const files = (body) => ({
      "main.tf": `${thing("a")}module "m" {;source = "./m";depends_on = [fake_thing.a];}`,
      "m/main.tf": body,
    });
    const project = (await applied(files(thing("old")))).write(files(""));
    expect(await planned(project, without("fake_thing.a"))).toEqual([]);
  });
});

describe("a deposed object", () => {
  async function withDeposed() {
    const files = (version) =>
      thing("a", `triggers_replace = ${version}`, CREATE_FIRST) +
      thing("b", "triggers_replace = fake_thing.a.id", CREATE_FIRST) +
      thing("c", "depends_on = [fake_thing.a]");
    const project = (await applied(files(1))).write(files(2));
    project.fake.refuse("delete b");
    await project.attempt();
    return project;
  }

  test.each([
    [only("fake_thing.c"), []],
    [only("fake_thing.b"), ["b"]],
    [only("fake_thing.a"), ["a", "b"]],
    [without("fake_thing.b"), []],
  ])("under %j goes for %j", async (request, names) => {
    expect(await planned(await withDeposed(), request)).toEqual(
      names.map((name) => `delete fake_thing.${name} (deposed)`),
    );
  });
});

test("a key whose instance the plan leaves unmade is refused by the plan, not by its apply", async () => {
  const project = new Project(thing("a", "count = 2") + thing("b", "input = fake_thing.a[1].id"));
  expect(summaries(await project.plan(only("fake_thing.a[0]", "fake_thing.b")))).toEqual(["Invalid index"]);
});

describe("removed blocks", () => {
  const removed = (from, destroys) => `removed {;from = ${from};lifecycle { destroy = ${destroys} };};`;

  test.each([
    [removed("module.m", false) + removed("module.m.fake_thing.a", true)],
    [removed("module.m.fake_thing.a", false) + removed("module.m", true)],
    [removed("module.m", true) + removed("module.m", false)],
  ])("keep an object if any of them says so: %s", async (text) => {
    const project = (await applied(sites(thing("a")))).write(text);
    expect(await planned(project)).toEqual(["forget module.m[0].fake_thing.a", "forget module.m[1].fake_thing.a"]);
  });

  test("do not hold in a destroy, which warns of that", async () => {
    const { plan, diagnostics } = await (await applied(thing("a")))
      .write(removed("fake_thing.a", false))
      .plan(destroy());
    expect([actionsOf(plan), diagnostics.map(({ summary }) => summary)]).toEqual([
      ["delete fake_thing.a"],
      ["A destroy does not heed destroy = false"],
    ]);
  });
});

describe("moves", () => {
  const moved = (from, to) => `moved {;from = ${from};to = ${to};};`;

  test("that wait for each other through a key are refused", async () => {
    const project = new Project(moved("fake_thing.a", "fake_thing.b") + moved("fake_thing.b[0]", "fake_thing.a[0]"));
    expect(summaries(await project.plan())).toEqual(["Cyclic dependency in move statements"]);
  });

  test("keep a module that changes from count to enabled", async () => {
    const files = (line) => ({ "main.tf": `module "m" {;source = "./m";${line};}`, "m/main.tf": thing("a") });
    const project = (await applied(files("count = 1"))).write(files("lifecycle { enabled = true }"));
    expect([...(await project.converge()).state.instances.keys(), ...project.fake.log]).toEqual([
      "module.m.fake_thing.a",
    ]);
  });

  test("are made before an import that would block them", async () => {
    const project = await applied(thing("a") + thing("b"));
    project.state.remove("fake_thing.b");
    project.write(thing("c") + moved("fake_thing.a", "fake_thing.c"));
    expect(summaries(await project.import(parseResourceInstance("fake_thing.c"), "b#1"))).toEqual([
      "Resource already managed by Terraform",
    ]);
  });
});

test("an output is stored as the plan showed it, and an ephemeral resource's conditions are checked at apply", async () => {
  const project = new Project('output "o" { value = "planned" }');
  const plan = await project.planned();
  succeeded(await project.write('output "o" { value = "later" }').apply(plan));
  expect(project.outputs).toEqual({ o: '"planned"' });

  const rule = 'lifecycle {;precondition {;condition = fake_thing.a.id == "";error_message = "No.";};}';
  project.write(`${thing("a")}ephemeral "fake_thing" "e" {;name = "e";${rule};}`);
  expect(summaries(await project.attempt())).toEqual(["Resource precondition failed"]);
});
