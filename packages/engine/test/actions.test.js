import {
  formatActionInstance,
  formatResourceInstance,
  parseActionInstance,
  parseResourceInstance,
  parseTarget,
} from "@terrace/addrs";
import { decodePlan, encodePlan } from "@terrace/plan";
import { describe, expect, test } from "vitest";
import { actionsOf, applied, errorsIn, idsIn, Project, succeeded, summaries, textAt, thing } from "./project.js";

/** A `fake_say` that is named after its block. `meta` goes outside `config`. */
const say = (name, line = "", meta = "") =>
  `action "fake_say" "${name}" {;${meta};config {;name = "${name}";${line};};};`;
const on = (events, names, line = "") =>
  `action_trigger {;events = [${events}];actions = [${names.split(" ").map((name) => `action.fake_say.${name}`)}];${line};}`;
const lifecycle = (...lines) => `lifecycle {;${lines.join(";")};}`;
const invocationsOf = ({ invocations = [] }) =>
  invocations.map(({ address, trigger }) =>
    [formatActionInstance(address), trigger?.event, trigger && formatResourceInstance(trigger.resource)]
      .join(" ")
      .trim(),
  );
const invoke = (text) => ({ invoke: parseActionInstance(text) });

describe("order", () => {
  const replaced = (version, line = "") =>
    say("pre") +
    say("post") +
    thing(
      "a",
      `triggers_replace = "${version}"`,
      lifecycle(line, on("after_create", "post"), on("before_create", "pre")),
    );

  test("a before_ action precedes both halves of a replacement, and its failure keeps the old object", async () => {
    const project = (await applied(replaced(1))).write(replaced(2));
    project.fake.refuse("invoke pre");
    const { diagnostics } = await project.attempt();
    expect(diagnostics.map(({ summary, range }) => [summary, textAt(range)])).toEqual([
      ["Error when invoking action", "action.fake_say.pre"],
    ]);
    expect(idsIn(project.state)).toEqual(["a#1"]);
    project.fake.refuse();
    expect((await project.converge()).fake.log).toEqual(["invoke pre", "delete a#1", "create a#2", "invoke post"]);
  });

  test("a failed after_ action holds back no dependent and no late deletion, and taints nothing", async () => {
    const text = (version) => replaced(version, "create_before_destroy = true") + thing("b", "input = fake_thing.a.id");
    const project = (await applied(text(1))).write(text(2));
    project.fake.refuse("invoke post");
    expect(summaries(await project.attempt())).toEqual(["Error when invoking action"]);
    expect(project.fake.log).toEqual(["invoke pre", "create a#2", "update b#1", "delete a#1"]);
    expect((await project.planned()).applyable).toBe(false);
  });

  test("a before_ action waits for what its resource refers to, unless a deletion has to come first", async () => {
    const text = (version) =>
      say("pre") +
      thing("base", `input = "${version}"`) +
      thing("a", "triggers_replace = fake_thing.base.output", lifecycle(on("before_create", "pre")));
    const project = await applied(text(1));
    expect(project.fake.log).toEqual(["create base#1", "invoke pre", "create a#1"]);
    expect((await project.write(text(2)).converge()).fake.log).toEqual([
      "invoke pre",
      "delete a#1",
      "update base#1",
      "create a#2",
    ]);
  });

  test("an after_ action may read what depends on its resource, and only a before_ one adds a dependency", async () => {
    const project = await applied(
      say("pre", "input = fake_thing.base.id") +
        say("post", "input = fake_thing.user.id") +
        thing("base") +
        thing("a", lifecycle(on("before_create", "pre"), on("after_create", "post"))) +
        thing("user", "input = fake_thing.a.id"),
    );
    expect(project.fake.log).toEqual([
      "create base#1",
      "invoke pre base#1",
      "create a#1",
      "create user#1",
      "invoke post user#1",
    ]);
    expect(project.state.instances.get("fake_thing.a").current.dependencies).toEqual(["fake_thing.base"]);
    expect((await project.converge({ mode: "destroy" })).fake.log).toEqual([
      "delete user#1",
      "delete a#1",
      "delete base#1",
    ]);
  });

  test("a before_ action that reads its own resource is refused only by a plan that would invoke it", async () => {
    const text = (input) =>
      say("drain", "input = fake_thing.a.id") +
      thing("a", `input = "${input}"`, lifecycle(on("before_update", "drain")));
    const project = (await applied(text(1))).write(text(2));
    const result = await project.plan();
    expect(result.plan).toBeUndefined();
    expect(summaries(result)).toEqual([expect.stringMatching(/^Cycle: .*the invocation of action.fake_say.drain/)]);
  });

  test("what a failure keeps from being invoked is named, if its change was made", async () => {
    const project = new Project(
      say("post", "input = fake_thing.other.id") +
        thing("other") +
        thing("a", lifecycle(on("after_create", "post"))) +
        thing("b", lifecycle(on("after_create", "post"))),
    );
    project.fake.refuse("create other", "create b");
    const warnings = (await project.attempt()).diagnostics.filter(({ severity }) => severity === "warning");
    expect(warnings.map(({ detail }) => detail.split("\n\n")[1])).toEqual([
      "  action.fake_say.post, after fake_thing.a",
    ]);
  });

  test("no action starts once the journal has failed", async () => {
    const project = new Project(say("pre") + thing("b") + thing("a", lifecycle(on("before_create", "pre"))));
    project.environment = { parallelism: 1 };
    await project.apply(await project.planned(), () => Promise.reject(new Error("The disk is full.")));
    expect(project.fake.log).toEqual([]);
  });
});

describe("what is triggered", () => {
  test("each instance of a repeated module invokes its own action, chosen by its key and condition", async () => {
    const project = new Project({
      "main.tf": 'module "m" {;source = "./m";for_each = toset(["x", "y"]);site = each.key;}',
      "m/main.tf":
        'variable "site" {};' +
        say("post", 'input = "${var.site}${each.key}"', "for_each = fake_thing.a") +
        thing(
          "a",
          "for_each = { p = true, q = false, r = null }",
          lifecycle(on("after_create", "post[each.key]", "condition = each.value")),
        ),
    });
    expect(invocationsOf(await project.planned())).toEqual([
      'module.m["x"].action.fake_say.post["p"] after_create module.m["x"].fake_thing.a["p"]',
      'module.m["y"].action.fake_say.post["p"] after_create module.m["y"].fake_thing.a["p"]',
    ]);
    expect((await project.converge()).fake.log.filter((line) => line.startsWith("invoke")).sort()).toEqual([
      "invoke post xp",
      "invoke post yp",
    ]);
  });

  const ALL = lifecycle(on("before_create, after_create, before_update, after_update", "x"));

  test("a move, an import without a change, a refresh, a removal and a destroy invoke nothing", async () => {
    const project = await applied(say("x") + thing("a", ALL));
    project.write(say("x") + thing("a", 'input = "new"', ALL));
    for (const request of [{ mode: "refresh-only" }, { mode: "destroy" }, { stateOnly: true }])
      expect(invocationsOf(await project.planned(request))).toEqual([]);
    project.write(`${say("x")}${thing("a", "count = 1", ALL)}moved {;from = fake_thing.a;to = fake_thing.a[0];}`);
    expect(invocationsOf(await project.planned())).toEqual([]);
    expect(invocationsOf(await project.write(say("x") + thing("a", "count = 0", ALL)).planned())).toEqual([]);

    project.state.remove("fake_thing.a");
    const importing = (line) => `${say("x")}${thing("a", line, ALL)}import {;to = fake_thing.a;id = "a#1";}`;
    expect(invocationsOf(await project.write(importing("")).planned())).toEqual([]);
    expect(invocationsOf(await project.write(importing('input = "new"')).planned())).toEqual([
      "action.fake_say.x before_update fake_thing.a",
      "action.fake_say.x after_update fake_thing.a",
    ]);
  });

  test("a replacement on request is a create", async () => {
    const project = await applied(say("x") + thing("a", ALL));
    const plan = await project.planned({ replace: [parseResourceInstance("fake_thing.a")] });
    expect(plan.invocations.map(({ trigger }) => trigger.event)).toEqual(["before_create", "after_create"]);
  });

  test("an override changes an action argument by argument, and replaces all triggers, also in JSON", async () => {
    const override = {
      action: { fake_say: { y: { config: { input: "over" } } } },
      resource: {
        fake_thing: {
          a: { lifecycle: { action_trigger: { events: ["before_create"], actions: ["action.fake_say.y"] } } },
        },
      },
    };
    const project = await applied({
      "main.tf": say("x") + say("y") + thing("a", ALL),
      "override.tf.json": JSON.stringify(override),
    });
    expect(project.fake.log).toEqual(["invoke y over", "create a#1"]);
  });

  test("an action uses the configuration that it names, and no other is started", async () => {
    const providers = 'provider "fake" {;alias = "east";for_each = toset(["one"]);token = each.key;};';
    const project = new Project(providers + say("x", "", 'provider = fake.east["one"]'));
    const plan = await project.planned(invoke("action.fake_say.x"));
    expect(plan.invocations[0].provider).toMatchObject({ alias: "east", key: "one" });
    expect(project.fake.configurations.map(({ entries }) => entries.get("token").value)).toEqual(["one"]);
  });

  test.each([
    [
      say("x", "", "count = 1") + thing("a", lifecycle(on("after_create", "x"))),
      "Reference to non-existent action instance",
    ],
    [
      say("x", "", "count = 1") + thing("a", lifecycle(on("after_create", "x[1]"))),
      "Reference to non-existent action instance",
    ],
    [
      say("x", "", "count = 1") + thing("a", lifecycle(on("after_create", "x[sensitive(0)]"))),
      "Invalid action expression",
    ],
    [say("x") + thing("a", lifecycle(on("after_create", "y"))), "Reference to undeclared action"],
    [
      say("x") + thing("a", lifecycle(on("after_create", "x", 'condition = fake_thing.a.id != ""'))),
      "Condition must be known",
    ],
    [say("x") + thing("a", lifecycle(on("after_create", "x", 'condition = "maybe"'))), "Incorrect value type"],
    [say("x") + thing("a", lifecycle(on("after_create", "x", "condition = self.id"))), 'Invalid "self" reference'],
    [
      say("x") + thing("a", lifecycle(on("after_create", "x", "condition = terraform.applying"))),
      "Invalid use of ephemeral value",
    ],
    [say("x", "input = terraform.applying"), "Invalid use of ephemeral value"],
    [say("x", "", "count = length(fake_thing.a.id)") + thing("a"), "Invalid count argument"],
    [say("x") + thing("a", "depends_on = [action.fake_say.x]"), "Invalid reference"],
    ['action "fake_say" "x" {}', "Missing required argument"],
    ['action "fake_shout" "x" {}', "Invalid action type"],
  ])("%s is refused", async (text, summary) => {
    expect(summaries(await new Project(text).plan())).toEqual([summary]);
  });
});

describe("the apply keeps to the plan", () => {
  test("a saved plan keeps its invocations, and an argument that is no longer what was shown is refused", async () => {
    const text = (input) => say("x", `input = "${input}"`) + thing("a", lifecycle(on("before_create", "x")));
    const project = new Project(text("shown"));
    const empty = new Map();
    const bytes = encodePlan({
      plan: await project.planned(),
      files: empty,
      modules: empty,
      providers: empty,
      workspace: "default",
    });
    const { plan } = decodePlan(bytes, "saved");
    expect(summaries(await project.write(text("other")).apply(plan))).toEqual([
      "Action configuration changed since the plan",
    ]);
    expect(project.fake.log).toEqual([]);
    succeeded(await project.write(text("shown")).apply(plan));
    expect(project.fake.log).toEqual(["invoke x shown", "create a#1"]);
  });

  test("an ephemeral resource is open while the action runs, whose messages are not passed on", async () => {
    const project = new Project(
      `ephemeral "fake_thing" "key" {;name = "key";};${say("x", "token = ephemeral.fake_thing.key.output")}`,
    );
    const events = [];
    project.environment = { onActionEvent: ({ kind, message }) => events.push(message ?? kind) };
    const plan = await project.planned(invoke("action.fake_say.x"));
    expect(plan.invocations[0].config.entries.get("token")).toMatchObject({ kind: "null", marks: 0 });
    project.fake.log = [];
    succeeded(await project.apply(plan));
    expect(project.fake.log).toEqual(["open", "invoke x hush", "close first"]);
    expect(events).toEqual(["start", "(output suppressed due to ephemeral value in config)", "complete"]);
  });
});

describe("partial plans", () => {
  const text = (version) =>
    say("post", "input = fake_thing.read.id") +
    thing("read", `triggers_replace = "${version}"`) +
    thing("other", `input = "${version}"`) +
    thing("a", `input = "${version}"`, lifecycle(on("after_create, after_update", "post")));

  test("a target takes in what its actions read, and says so where that deletes", async () => {
    const project = (await applied(text(1))).write(text(2));
    const plan = await project.planned({ targets: [parseTarget("fake_thing.a")] });
    expect(actionsOf(plan)).toEqual(["update fake_thing.a", "delete-then-create fake_thing.read"]);
    expect(plan.changes[1].reachedFrom).toBe("fake_thing.a");
    succeeded(await project.apply(plan));
    expect(project.fake.log.at(-1)).toBe("invoke post read#2");
  });

  test("an exclusion never changes what an action reads, and is refused only if the action is due", async () => {
    const project = (await applied(text(1))).write(text(2));
    const excluding = (...names) => ({ excludes: names.map((name) => parseTarget(`fake_thing.${name}`)) });
    expect(summaries(await project.plan(excluding("read")))).toEqual(["Action needs an excluded resource"]);
    expect(actionsOf(await project.planned(excluding("read", "a")))).toEqual(["update fake_thing.other"]);
    project.write(text(2).replace(/(name = "a"\s+input = )"2"/, '$1"1"'));
    expect((await project.converge(excluding("read"))).fake.log).toEqual(["update other#1"]);
  });

  test.each([{ targets: [parseTarget("fake_thing.a[1]")] }, { excludes: [parseTarget("fake_thing.a[0]")] }])(
    "one instance invokes only its own action, under %j",
    async (filter) => {
      const project = new Project(
        say("post", "input = fake_thing.a[count.index].id", "count = 2") +
          thing("a", "count = 2", lifecycle(on("after_create", "post[count.index]"))),
      );
      expect((await project.converge(filter)).fake.log).toEqual(["create a#1", "invoke post a#1"]);
    },
  );

  const waiting = (event) =>
    thing("first") +
    thing("late", "count = length(fake_thing.first.id) > 0 ? 1 : 0") +
    say("x", "input = fake_thing.late[0].id") +
    thing("a", lifecycle(on(event, "x")));

  test("a change is deferred with its before_ action, and refused if only its after_ action would be", async () => {
    const project = await new Project(waiting("before_create")).converge({ allowDeferral: true });
    expect(project.fake.log).toEqual(["create first#1"]);
    expect((await project.converge({ allowDeferral: true })).fake.log).toEqual([
      "create late#1",
      "invoke x late#1",
      "create a#1",
    ]);
    expect(summaries(await new Project(waiting("after_create")).plan({ allowDeferral: true }))).toEqual([
      "Action cannot be deferred",
    ]);
  });
});

describe("invoke", () => {
  const text = (input) =>
    `${say("x", "input = fake_thing.a.output", "count = 2")}${thing("a", `input = "${input}"`)}${thing("other")}output "o" { value = "${input}" }`;

  test("it reads what the action needs, and changes no resource or output", async () => {
    const project = (await applied(text("old"))).write(text("new"));
    const reads = [];
    project.fake.intercept = ({ action, name }, proceed) => {
      if (action === "read") reads.push(name);
      return proceed();
    };
    expect((await project.converge(invoke("action.fake_say.x[1]"))).fake.log).toEqual(["invoke x old"]);
    expect([reads, project.outputs]).toEqual([["a"], { o: '"old"' }]);
    expect((await project.converge({ ...invoke("action.fake_say.x"), refresh: false })).fake.log).toHaveLength(2);
    expect(reads).toEqual(["a"]);
  });

  test("an action is no target, and has nothing to explain", async () => {
    expect(() => parseTarget("module.m.action.fake_say.x")).toThrow("use -invoke");
    const { diagnostics } = await new Project(text("old")).explain("action.fake_say.x[0]");
    expect(diagnostics[0].detail).toContain("An action cannot be explained");
  });

  test("it names an instance of a module", async () => {
    const project = new Project({ "main.tf": 'module "m" {;source = "./m";count = 2;}', "m/main.tf": say("x") });
    expect(invocationsOf(await project.planned(invoke("module.m[1].action.fake_say.x")))).toEqual([
      "module.m[1].action.fake_say.x",
    ]);
    expect(errorsIn((await project.plan(invoke("module.m.action.fake_say.x"))).diagnostics)[0].detail).toContain(
      "needs one of its keys",
    );
  });

  test("it stores no move of an object that it has not read", async () => {
    const project = await applied(text("old"));
    project.write(
      `${text("old").replace('"fake_thing" "other"', '"fake_thing" "renamed"')};moved {;from = fake_thing.other;to = fake_thing.renamed;}`,
    );
    expect(summaries(await project.plan(invoke("action.fake_say.x")))).toEqual([
      "Moved resource instances excluded by targeting",
    ]);
  });

  test.each([
    [invoke("action.fake_say.y"), "Invalid action"],
    [invoke("action.fake_say.x[2]"), "Invalid action"],
    [invoke("action.fake_say.x[0]"), "Partially applied configuration"],
    [{ ...invoke("action.fake_say.x"), mode: "destroy" }, "Invalid plan options"],
    [{ ...invoke("action.fake_say.x"), excludes: [parseTarget("fake_thing.a")] }, "Invalid plan options"],
    [{ invoke: "action.fake_say.x" }, "Invalid plan options"],
  ])("%j is refused", async (request, summary) => {
    expect(summaries(await new Project(text("old")).plan(request))).toEqual([summary]);
  });
});
