import { expect, test } from "vitest";
import { actionsOf, applied, summaries, thing } from "./project.js";

const lifecycle = (...lines) => `lifecycle {;${lines.join(";")};}`;

test.each([
  ["fake_thing.a", ["update fake_thing.a", "delete-then-create fake_thing.b"]],
  ["fake_thing.a.input", ["update fake_thing.a", "delete-then-create fake_thing.b"]],
  ["fake_thing.a.id", ["update fake_thing.a"]],
])("an update of one input, under replace_triggered_by = [%s]", async (reference, actions) => {
  const files = (input) =>
    thing("a", `input = "${input}"`) + thing("b", lifecycle(`replace_triggered_by = [${reference}]`));
  const project = await applied(files("old"));
  expect(actionsOf(await project.planned())).toEqual([]);
  expect(actionsOf(await project.write(files("new")).planned())).toEqual(actions);
});

test.each([
  ["[input]", []],
  ["all", []],
  ["[triggers_replace]", ["update fake_thing.a"]],
])("a changed input, under ignore_changes = %s", async (ignored, actions) => {
  const files = (input) => thing("a", `input = "${input}"`, lifecycle(`ignore_changes = ${ignored}`));
  expect(actionsOf(await (await applied(files("old"))).write(files("new")).planned())).toEqual(actions);
});

test.each([
  [false, ["a#1"]],
  [true, []],
])("a removed block with destroy = %s empties the state, and leaves the objects %j", async (destroy, ids) => {
  const project = await applied(thing("a"));
  await project.write(`removed {;from = fake_thing.a;${lifecycle(`destroy = ${destroy}`)};}`).converge();
  expect([project.state.instances.size, project.fake.ids]).toEqual([0, ids]);
});

test.each([
  ["precondition", 'path.module == ""', "Resource precondition failed"],
  ["postcondition", 'self.name == ""', "Resource postcondition failed"],
])("a false %s stops the plan", async (kind, condition, summary) => {
  const project = await applied(thing("a"));
  project.write(thing("a", lifecycle(`${kind} {;condition = ${condition};error_message = "No.";}`)));
  expect(summaries(await project.plan())).toEqual([summary]);
});
