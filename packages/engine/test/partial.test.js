import { parseTarget } from "@terrace/addrs";
import { formatLiteral } from "@terrace/values";
import { expect, test } from "vitest";
import { applied, Project, summaries, thing } from "./project.js";

const only = (...names) => ({ targets: names.map((name) => parseTarget(name)) });
const counted = (count) => `${thing("a", `count = ${count}`)}output "names" { value = fake_thing.a[*].name };`;

test("under -target, references see only the instances that exist", async () => {
  const project = new Project(counted(3) + thing("b", "input = length(fake_thing.a)"));
  await project.converge(only("fake_thing.a[0]", "fake_thing.b"));
  expect([project.outputs, project.fake.objects.get("b#1").entries.get("input").value]).toEqual([
    { names: '["a"]' },
    "1",
  ]);
  expect((await project.converge(only("fake_thing.a[2]"))).outputs).toEqual({ names: '["a", null, "a"]' });
});

test.each([{ mode: "refresh-only" }, only("fake_thing.a[0]")])(
  "references see the instances that %j spares",
  async (request) => {
    const project = await applied(counted(2));
    expect((await project.write(counted(1)).converge(request)).outputs).toEqual({ names: '["a", "a"]' });
  },
);

test("a refresh takes a vanished instance out of the outputs, and an index to it is no error", async () => {
  const project = await applied(`${counted(2)}output "last" { value = fake_thing.a[1].id }`);
  project.fake.objects.delete("a#2");
  expect((await project.copy().converge({ stateOnly: true })).outputs).toEqual({ names: '["a", "a"]', last: '"a#2"' });
  expect((await project.converge({ mode: "refresh-only" })).outputs).toEqual({ names: '["a"]', last: "null" });
  expect((await project.planned({ mode: "refresh-only" })).applyable).toBe(false);
});

test("a plan that keeps only the state changes no object", async () => {
  const project = await applied(thing("a"));
  await project.write(thing("b")).converge({ stateOnly: true });
  expect([project.fake.log, [...project.state.instances.keys()]]).toEqual([[], ["fake_thing.a"]]);
});

test("a targeted destroy leaves the outputs and the data sources", async () => {
  const project = await applied(`${counted(1)}data "fake_thing" "d" { name = fake_thing.a[0].id }`);
  await project.converge({ mode: "destroy", ...only("fake_thing.a") });
  expect([[...project.state.instances.keys()], project.outputs]).toEqual([["data.fake_thing.d"], { names: '["a"]' }]);
});

test("-exclude updates the outputs that are made from what it keeps", async () => {
  const project = new Project(`${counted(2)}output "constant" { value = 1 }`);
  expect((await project.converge({ excludes: [parseTarget("fake_thing.a[1]")] })).outputs).toEqual({ names: '["a"]' });
});

test("a required variable needs its value, also when no target uses it", async () => {
  const result = await new Project(`variable "v" {};${thing("a")}`).plan(only("fake_thing.a"));
  expect(summaries(result)).toEqual(["No value for required variable"]);
});

test("the console sees a repeated block as the state has it", async () => {
  const project = new Project(counted(2));
  const length = async () => (await (await project.console()).evaluate("length(fake_thing.a)")).value;
  expect((await length()).kind).toBe("unknown");
  await project.converge(only("fake_thing.a[0]"));
  expect(formatLiteral(await length())).toBe("1");
});
