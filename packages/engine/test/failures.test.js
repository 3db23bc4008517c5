import { DiagnosticError, error } from "@terrace/diagnostics";
import { Type, Value } from "@terrace/values";
import { describe, expect, test } from "vitest";
import { ABSENT, REFUSAL, withFields } from "./fake-provider.js";
import { actionsOf, applied, CREATE_FIRST, idsIn, Project, summaries, thing } from "./project.js";

const versioned = (version, ...lines) => thing("a", `triggers_replace = "${version}"`, ...lines);
const entry = (project, name = "a") => project.state.instances.get(`fake_thing.${name}`);

describe("a failed operation", () => {
  test("keeps what succeeded, skips its dependents, and lets the rest go on", async () => {
    const project = new Project(
      thing("a") + thing("b", "input = fake_thing.a.id") + thing("c", "input = fake_thing.b.id") + thing("d"),
    );
    project.fake.refuse("create b");
    expect(summaries(await project.attempt())).toEqual(["Refused"]);
    expect(idsIn(project.state)).toEqual(["a#1", "d#1"]);
  });

  test("taints an object that was half made", async () => {
    const project = new Project(thing("a"));
    project.fake.tamper("create", () => ({ diagnostics: REFUSAL }));
    await project.attempt();
    expect((await project.planned()).changes).toMatchObject([{ reason: "replace_because_tainted" }]);
  });

  test.each(["update", "delete"])("keeps the object when a failed %s returns nothing", async (action) => {
    const project = (await applied(thing("a"))).write(action === "update" ? thing("a", 'input = "x"') : "");
    const before = entry(project);
    project.fake.tamper(action, () => ({ value: ABSENT, diagnostics: REFUSAL }));
    expect(summaries(await project.attempt())).toEqual(["Refused"]);
    expect(entry(project)).toEqual(before);
  });

  test("creates no successor for an object that could not be deleted, and keeps what that object uses", async () => {
    const files = (version) => versioned(version) + thing("b", "triggers_replace = fake_thing.a.id");
    const project = (await applied(files(1))).write(files(2));
    project.fake.refuse("delete b");
    expect(summaries(await project.attempt())).toEqual(["Refused"]);
    expect([project.fake.log, idsIn(project.state)]).toEqual([[], ["a#1", "b#1"]]);
  });

  test("leaves the other replacements of its block whole", async () => {
    const files = (version) =>
      `resource "fake_thing" "a" {;count = 2;name = "a\${count.index}";triggers_replace = "${version}";}`;
    const project = (await applied(files(1))).write(files(2));
    project.fake.refuse("delete a0");
    await project.attempt();
    expect(idsIn(project.state)).toEqual(["a0#1", "a1#2"]);
  });
});

describe("under create_before_destroy", () => {
  const replacing = async () => (await applied(versioned(1, CREATE_FIRST))).write(versioned(2, CREATE_FIRST));

  test("a failed create leaves the old object current", async () => {
    const project = await replacing();
    const before = entry(project);
    project.fake.refuse("create a");
    await project.attempt();
    expect([entry(project), project.fake.ids]).toEqual([before, ["a#1"]]);
  });

  test("a half-made successor leaves the old object alive and deposed", async () => {
    const project = await replacing();
    project.fake.tamper("create", () => ({ diagnostics: REFUSAL }));
    await project.attempt();
    expect([entry(project).current.tainted, entry(project).deposed.size]).toEqual([true, 1]);
    project.fake.refuse();
    expect((await project.converge()).fake.log).toEqual(["create a#3", "delete a#2", "delete a#1"]);
  });

  test("a failed delete leaves a deposed object, which the next apply deletes", async () => {
    const project = await replacing();
    project.fake.refuse("delete a");
    await project.attempt();
    expect([...entry(project).deposed.keys()]).toEqual([expect.stringMatching(/^[0-9a-f]{8}$/)]);
    expect(actionsOf(await project.planned())).toEqual(["delete fake_thing.a (deposed)"]);
    project.fake.refuse();
    expect(idsIn((await project.converge()).state)).toEqual(["a#2"]);
  });

  test("an old object outlives a user that could not be moved off it", async () => {
    const files = (version) => versioned(version, CREATE_FIRST) + thing("b", "input = fake_thing.a.id");
    const project = (await applied(files(1))).write(files(2));
    project.fake.refuse("update b");
    await project.attempt();
    await project.attempt();
    expect(project.fake.ids).toEqual(["a#1", "a#2", "b#1"]);
  });
});

describe("a provider that breaks its contract", () => {
  const INCONSISTENT = "Provider produced inconsistent result after apply";
  const renamed = (value) => ({ value: withFields(value, { name: Value.string("other") }) });
  const unknown = (value) => ({ value: withFields(value, { output: Value.unknown(Type.string) }) });

  test.each([
    ["plans another value than was configured", renamed],
    ["plans no object", () => ({ value: ABSENT })],
  ])("is refused when it %s", async (_name, alter) => {
    const project = new Project(thing("a"));
    project.fake.tamper("plan", alter);
    expect(summaries(await project.plan())).toEqual(["Provider produced invalid plan"]);
  });

  test.each([
    ["another value than it planned", renamed],
    ["an unknown value", unknown],
  ])("has its object kept, tainted, when it creates %s", async (_name, alter) => {
    const project = new Project(thing("a"));
    project.fake.tamper("create", alter);
    expect(summaries(await project.attempt())).toEqual([INCONSISTENT]);
    expect([idsIn(project.state), entry(project).current.tainted]).toEqual([["a#1"], true]);
  });

  test("is tolerated if it is built on the legacy SDK", async () => {
    const project = new Project(thing("a"));
    project.fake.tamper("create", (value) => ({ ...renamed(value), legacy: true }));
    expect(entry(await project.converge()).current.tainted).toBe(false);
  });

  test("has an object kept that is still there after its deletion", async () => {
    const project = await applied(thing("a"));
    project.fake.tamper("delete", ((value) => () => ({ value }))(project.fake.objects.get("a#1")));
    expect(summaries(await project.attempt({ mode: "destroy" }))).toEqual([INCONSISTENT]);
    expect(idsIn(project.state)).toEqual(["a#1"]);
  });

  test("is refused when it reads an unknown value", async () => {
    const project = await applied(thing("a"));
    project.fake.tamper("read", unknown);
    expect(summaries(await project.plan())).toEqual(["Provider produced invalid object"]);
  });

  test("has its object kept when no reply to a deletion comes", async () => {
    const project = await applied(thing("a"));
    project.fake.tamper("delete", () => ({ lost: true, diagnostics: REFUSAL }));
    const result = await project.attempt({ mode: "destroy" });
    expect([summaries(result), idsIn(project.state)]).toEqual([
      ["Refused", "The result of a change is not known"],
      ["a#1"],
    ]);
  });
});

describe("a journal that fails", () => {
  const full = () => new DiagnosticError(error("Disk full", "The test asked for this."));

  test.each([
    ["before a call, which is then not made", "intent", []],
    ["after a call, whose result the returned state still has", "instance", ["a#1"]],
  ])("%s, and nothing more starts", async (_name, kind, ids) => {
    const project = new Project(thing("a") + thing("b") + thing("c"));
    project.environment = { parallelism: 1 };
    let failures = 0;
    const result = await project.apply(await project.planned(), async (record) => {
      if (record.kind === kind && failures++ === 0) throw full();
    });
    expect([summaries(result), project.fake.ids, idsIn(project.state)]).toEqual([["Disk full"], ids, ids]);
  });
});
