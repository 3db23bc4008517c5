import { parseResourceInstance } from "@terrace/addrs";
import { State } from "@terrace/state";
import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { withFields } from "./fake-provider.js";
import { actionsOf, applied, idsIn, succeeded, summaries, thing } from "./project.js";

/** A project whose cloud has the object a#1, of which its state knows nothing. */
async function withStray(files, input = "x") {
  const project = await applied(thing("a", `input = ${JSON.stringify(input)}`));
  project.state = new State();
  return project.write(files);
}
const importing = (to, id = "a#1") => `import {;to = ${to};id = "${id}";}\n`;

test("an import plans only the difference, and does nothing the second time", async () => {
  const project = await withStray(importing("fake_thing.a") + thing("a", 'input = "y"'));
  const plan = await project.planned();
  expect([actionsOf(plan), plan.changes[0].importing]).toEqual([["update fake_thing.a"], { id: "a#1" }]);
  succeeded(await project.apply(plan));
  expect([idsIn(project.state), (await project.planned()).applyable]).toEqual([["a#1"], false]);
});

test("an import in a child module works", async () => {
  const project = await withStray({
    "main.tf": 'module "m" { source = "./m" }',
    "m/main.tf": importing("fake_thing.a") + thing("a", 'input = "x"'),
  });
  await project.converge();
  expect([[...project.state.instances.keys()], project.fake.ids]).toEqual([["module.m.fake_thing.a"], ["a#1"]]);
});

test.each([
  [importing("fake_thing.a", "absent") + thing("a"), "Cannot import non-existent remote object"],
  [importing("fake_thing.b") + thing("a"), "Configuration for import target does not exist"],
  [importing("fake_thing.a[1]") + thing("a", "count = 1"), "Configuration for import target does not exist"],
  [importing("fake_thing.a") + thing("a", "count = 1"), "Invalid import 'to' expression"],
  [importing("fake_thing.a", '${sensitive("a#1")}') + thing("a"), "Invalid import id argument"],
])("a bad import is refused: %#", async (text, summary) => {
  expect(summaries(await (await withStray(text)).plan())).toEqual([summary]);
});

test("a generated configuration describes the object, and leaves out what the provider computes", async () => {
  const project = await withStray(importing("fake_thing.a"));
  const [{ generatedConfig, action }] = (await project.planned({ generateConfig: true })).changes;
  expect([action, generatedConfig]).toEqual(["no-op", 'resource "fake_thing" "a" {\n  input = "x"\n  name  = "a"\n}']);
});

test.each([
  ["", '{\n  name = "a"'],
  ['{"a":[1]}', "input = jsonencode({"],
  ['{"b": 1, "a": 2}', 'input = "{'],
])("the input %j is generated as %j", async (input, text) => {
  const project = await withStray(importing("fake_thing.a"), input);
  expect((await project.planned({ generateConfig: true })).changes[0].generatedConfig).toContain(text);
});

test("a provider's own draft of a configuration is taken", async () => {
  const project = await withStray(importing("fake_thing.a"));
  const draft = (object) => withFields(object, { input: Value.string("") });
  project.fake.provider.generateConfig = async (_type, object) => ({ value: draft(object), diagnostics: [] });
  expect((await project.planned({ generateConfig: true })).changes[0].generatedConfig).toContain('input = ""');
});

test("the import command takes a declared address that is free", async () => {
  const project = await withStray(thing("a"));
  const address = parseResourceInstance("fake_thing.a");
  expect(summaries(await project.import(parseResourceInstance("fake_thing.b"), "a#1"))).toEqual([
    "Resource address does not exist in the configuration",
  ]);
  project.state = succeeded(await project.import(address, "a#1")).state;
  expect(idsIn(project.state)).toEqual(["a#1"]);
  expect(summaries(await project.import(address, "a#1"))).toEqual(["Resource already managed by Terraform"]);
});
