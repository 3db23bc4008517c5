import { expect, test } from "vitest";
import { errorsIn, Project, textAt, thing } from "./project.js";

const DECLARED = thing("single") + thing("many", "count = 0");
const problemsOf = ({ diagnostics }) => errorsIn(diagnostics).map(({ summary, range }) => [summary, textAt(range)]);

const MISTAKES = [
  ["self.id", 'Invalid "self" reference', "self"],
  ["fake_thing.many.id", "Missing resource instance key", "fake_thing.many"],
  ["fake_thing.single[0].id", "Unexpected resource instance key", "fake_thing.single[0]"],
  ["fake_thing.singel.id", "Reference to undeclared resource", "fake_thing.singel"],
  ["module.nowhere.id", "Reference to undeclared module", "module.nowhere"],
  ["fake_thing.many.count", "Invalid resource count attribute", "fake_thing.many.count"],
  ["fake_thing.many[0].nmae", "Unsupported attribute", ".nmae"],
];

test.each(MISTAKES)("%s is found wherever evaluation would not look", async (reference, summary, text) => {
  for (const hidden of [
    `try(${reference}, "")`,
    `true ? "" : ${reference}`,
    `join("", [for x in [] : ${reference}])`,
  ]) {
    const project = new Project(DECLARED + thing("user", "count = 0", `input = ${hidden}`));
    expect(problemsOf(await project.validate())).toEqual([[summary, text]]);
  }
});

test("a plan reports every mistake once, before it calls the provider", async () => {
  const outputs = MISTAKES.map(([reference], index) => `output "o${index}" { value = ${reference} };`);
  const project = new Project(DECLARED + outputs.join(""));
  const calls = [];
  project.fake.intercept = (call, proceed) => calls.push(call) && proceed();
  const result = await project.plan();
  expect(problemsOf(result)).toEqual(MISTAKES.map(([, summary, text]) => [summary, text]));
  expect([result.plan, calls]).toEqual([undefined, []]);
});

test("an unknown resource type is pointed at, with a suggestion", async () => {
  const result = await new Project('resource "fake_thang" "a" {}').validate();
  expect(problemsOf(result)).toEqual([["Invalid resource type", '"fake_thang"']]);
  expect(result.diagnostics[0].detail).toContain('Did you mean "fake_thing"?');
});

test("a mistake in a module with many instances is reported once", async () => {
  const project = new Project({
    "main.tf": 'module "m" {;source = "./m";count = 3;}',
    "m/main.tf": thing("a", "input = count.index"),
  });
  expect(problemsOf(await project.plan())).toEqual([['Reference to "count" in non-counted context', "count.index"]]);
});
