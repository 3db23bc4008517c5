// Corners of the lifecycle, each with the result that Terraform 1.15 gives.
import { formatLiteral, valueAt } from "@terrace/values";
import { expect, test } from "vitest";
import { actionsOf, applied, Project, succeeded, summaries, thing } from "./project.js";

const data = (name, ...lines) => `resource "terraform_data" "${name}" {;${lines.join(";")};};`;
const triggeredBy = (reference) => thing("b", `lifecycle { replace_triggered_by = [${reference}] }`);

test.each([
  ["input.a", "{ a = 1, b = 1 }", "{ a = 2, b = 2 }", [1, 2]],
  ['input["a"]', "tomap({ a = 1, b = 1 })", "tomap({ a = 2, b = 2 })", [1, 2]],
  ["input.a", "tomap({ a = 1, b = 1 })", "tomap({ a = 2, b = 2 })", [2, 2]],
  ['input["a"]', "{ a = 1, b = 1 }", "{ a = 2, b = 2 }", [1, 1]],
  ['input["a"]', "null", "tomap({ a = 2, b = 2 })", [undefined, 2]],
])("ignoring %s from %s to %s", async (path, before, after, expected) => {
  const configuration = (input) => data("a", `input = ${input}`, `lifecycle { ignore_changes = [${path}] }`);
  const { changes } = await (await applied(configuration(before))).write(configuration(after)).planned();
  const values = ["a", "b"].map((key) => valueAt(changes[0].after, ["input", key]));
  expect(values.map((value) => value && Number(formatLiteral(value)))).toEqual(expected);
});

test("an attribute that becomes sensitive triggers a replacement", async () => {
  const configuration = (input) => thing("a", `input = ${input}`) + triggeredBy("fake_thing.a.input");
  const plan = await (await applied(configuration('"x"'))).write(configuration('sensitive("x")')).planned();
  expect(actionsOf(plan)).toEqual(["update fake_thing.a", "delete-then-create fake_thing.b"]);
});

test("a trigger without an instance is refused before anything is made", async () => {
  const result = await new Project(thing("a", "count = 0") + triggeredBy("fake_thing.a")).plan();
  expect(summaries(result)).toEqual(["Invalid replace_triggered_by expression"]);
});

test("the move that dropping count implies comes before a module's move", async () => {
  const call = (line) => `module "m" {;source = "./m";${line};};`;
  const project = await applied({ "main.tf": call("count = 1"), "m/main.tf": thing("a", "count = 1") });
  project.write({ "main.tf": `${call("")}moved {;from = module.m[0];to = module.m;}`, "m/main.tf": thing("a") });
  const plan = await project.planned();
  expect([actionsOf(plan), plan.drift]).toEqual([[], []]);
  expect((await project.planned({ mode: "refresh-only" })).applyable).toBe(false);
});

test("an object that is gone from both the configuration and the world has no change", async () => {
  const project = await applied(thing("a"));
  project.fake.objects.clear();
  expect((await project.write("").planned()).changes).toEqual([]);
});

test("a provisioner reaches its own instance by the block's name", async () => {
  const provisioner = 'provisioner "local-exec" { command = fake_thing.a[count.index].id }';
  const project = new Project(thing("a", "count = 2", "depends_on = [fake_thing.a]", provisioner));
  const commands = [];
  project.environment = { runCommand: async ({ command }) => commands.push(command) };
  await project.converge();
  expect(commands.sort()).toEqual(["a#1", "a#2"]);
});

test("a check whose data source cannot be read fails, and the apply tries again", async () => {
  const project = new Project(`check "c" {;data "fake_thing" "d" { name = "d" }
    assert {;condition = data.fake_thing.d.id != "";error_message = "no";};}`);
  project.fake.refuse("data d");
  const { plan, diagnostics } = succeeded(await project.plan());
  expect([actionsOf(plan), plan.checks[0].status, diagnostics.length]).toEqual([["read data.fake_thing.d"], "fail", 1]);
  project.fake.refuse();
  expect(succeeded(await project.apply(plan)).state.checks[0].status).toBe("pass");
});

test.each([
  ["import {;to = fake_thing.a;id = null;}", "Invalid import id argument"],
  ["import {;to = fake_thing.a;id = fake_thing.a.id;}", "Invalid import id argument"],
  ['import {;for_each = "x";to = fake_thing.a[each.key];id = "a";}', "Invalid for_each argument"],
  ['import {;to = module.none.fake_thing.a;id = "a";}', "Configuration for import target does not exist"],
  [
    'locals { ok = false };output "o" {;value = 1;precondition {;condition = local.ok;error_message = "no";};}',
    "Module output value precondition failed",
  ],
  [thing("b", "input = fake_thing.b.id"), "Self-referential block"],
])("validation refuses %s", async (text, summary) => {
  expect(summaries(await new Project(thing("a") + text).validate())).toEqual([summary]);
});

test("a relevant attribute names its instance", async () => {
  const plan = await new Project(thing("a", "count = 2") + thing("b", "input = fake_thing.a[1].id")).planned();
  expect(plan.relevantAttributes).toEqual([{ resource: "fake_thing.a[1]", path: ["id"] }]);
});

test("a relevant attribute has its whole path, and depends_on gives none", async () => {
  const user = thing("c", 'input = fake_thing.a.list["1"];depends_on = [fake_thing.b]');
  const plan = await new Project(thing("a", 'list = ["x", "y"]') + thing("b") + user).planned();
  expect(plan.relevantAttributes).toEqual([{ resource: "fake_thing.a", path: ["list", 1] }]);
});
