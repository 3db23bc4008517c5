import { expect, test } from "vitest";
import { applied, errorsIn, Project, summaries, thing } from "./project.js";

const CHILD = `variable "in" { default = "" }
${thing("first")}${thing("second", "input = var.in")}
output "free" { value = fake_thing.first.id }
output "echo" { value = fake_thing.second.output }`;

const calling = (lines, rest = "") => ({
  "main.tf": `module "a" {;source = "./a";${lines};};${rest}`,
  "a/main.tf": CHILD,
});
const dependenciesOf = (project, address) => project.state.instances.get(address).current.dependencies;

test.each([
  ["an output", "in = module.a.free", "module.a", '"first#1"'],
  ["an output by its name in brackets", 'in = module.a["free"]', "module.a", '"first#1"'],
  ["a splat of an output", "count = 1;in = one(module.a[*].free)", "module.a[0]", '"first#1"'],
  ["an undeclared output", 'in = try(module.a.nothing, "fallback")', "module.a", '"fallback"'],
  ["an instance's undeclared output", 'count = 1;in = try(module.a[0].nothing, "no")', "module.a[0]", '"no"'],
])("%s may feed its own module", async (_name, lines, instance, expected) => {
  const project = await applied(calling(lines, `output "o" { value = ${instance}.echo }`));
  expect(project.outputs.o).toBe(expected);
});

test.each([
  ["input = module.a.free", ["first"]],
  ["depends_on = [module.a.free]", ["first"]],
  ["depends_on = [module.a]", ["first", "second"]],
  ["input = length(module.a)", ["first", "second"]],
  ['input = module.a["free"]', ["first", "second"]],
  ['input = try(module.a.nothing, "")', ["first", "second"]],
])("%s depends on %j", async (line, names) => {
  const project = await applied(calling("", thing("user", line)));
  expect(dependenciesOf(project, "fake_thing.user")).toEqual(names.map((name) => `module.a.fake_thing.${name}`));
});

test("an undeclared output is an error outside try", async () => {
  const { diagnostics } = await new Project(calling("", 'output "o" { value = module.a.frea }')).validate();
  expect(errorsIn(diagnostics)).toMatchObject([
    { summary: "Unsupported attribute", detail: expect.stringContaining('Did you mean "free"?') },
  ]);
});

test("a module with no outputs is waited for, and has its instances also when it has no changes", async () => {
  const files = (version) => ({
    "main.tf": `${thing("user", `input = "${version}\${length(module.a)}"`)}module "a" {;source = "./a";count = 2;}
      output "o" { value = fake_thing.user.output }`,
    "a/main.tf": thing("inner"),
  });
  const project = await applied(files("x"));
  expect(project.fake.log).toEqual(["create inner#1", "create inner#2", "create user#1"]);
  await project.write(files("y")).converge();
  expect([project.fake.log, project.outputs.o]).toEqual([["update user#1"], '"y2"']);
});

test("a true cycle shows its shortest loop, with the place of each reference", async () => {
  const files = calling("in = try(module.a.echo, local.far)", "locals {;far = local.farther;farther = module.a.echo;}");
  const result = await new Project(files).plan();
  expect([result.plan, summaries(result)]).toEqual([undefined, [expect.stringMatching(/^Cycle: /)]]);
  expect(result.diagnostics[0].detail.split("\n").slice(2)).toEqual([
    "  module.a.fake_thing.second refers to module.a.var.in (a/main.tf:7)",
    "  module.a.var.in refers to module.a.output.echo (main.tf:3)",
    "  module.a.output.echo refers to module.a.fake_thing.second (a/main.tf:11)",
  ]);
});
