import { Numbers } from "@terrace/values";
import { expect, test } from "vitest";
import { applied, Project, summaries, thing } from "./project.js";

const counted = (count, outputs) => `locals { n = ${count} };${thing("a", "count = local.n")}${outputs}`;
const GUARDED = `output "first" { value = local.n > 0 ? fake_thing.a[0].id : "none" }
  output "all" { value = fake_thing.a[*].id }`;

test("the unchosen branch may index an empty resource, and a splat over it is empty", async () => {
  expect((await applied(counted(0, GUARDED))).outputs).toEqual({ first: '"none"', all: "[]" });
});

test("outputs are evaluated again when a count falls to 0", async () => {
  const project = await applied(counted(1, GUARDED));
  expect(project.outputs).toEqual({ first: '"a#1"', all: '["a#1"]' });
  expect((await project.write(counted(0, GUARDED)).converge()).outputs).toEqual({ first: '"none"', all: "[]" });
});

test("an output's error is not hidden by its old value", async () => {
  const output = 'output "first" { value = fake_thing.a[0].id }';
  const project = await applied(counted(1, output));
  const result = await project.write(counted(0, output)).plan();
  expect([summaries(result), result.plan.errored]).toEqual([["Invalid index"], true]);
});

test("an error is reported from a module's output that nothing reads", async () => {
  const project = new Project({
    "main.tf": 'module "m" { source = "./m" }',
    "m/main.tf": counted(0, 'output "unused" { value = fake_thing.a[0].id }'),
  });
  expect(summaries(await project.plan())).toEqual(["Invalid index"]);
});

test("an error that shows only during the apply is reported, and the objects are kept", async () => {
  const project = new Project(`${thing("a")}output "o" { value = tonumber(fake_thing.a.id) }`);
  expect(summaries(await project.attempt())).toEqual(["Invalid function argument"]);
  expect([[...project.state.instances.keys()], project.outputs]).toEqual([["fake_thing.a"], {}]);
});

test("an output that is removed or becomes null leaves the state", async () => {
  const project = await applied('output "a" { value = 1 };output "b" { value = 2 }');
  expect((await project.write('output "a" { value = null }').converge()).outputs).toEqual({});
});

test("a planned output's numbers are those of Terraform's plans", async () => {
  const { outputs } = await new Project('output "o" { value = [0 * -1, pow(10, -1) + 0] }').planned();
  expect(outputs[0].after.items.map(({ value }) => Numbers.format(value))).toEqual(["0", "0.1"]);
});
