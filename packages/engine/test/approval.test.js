import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { withFields } from "./fake-provider.js";
import { applied, idsIn, Project, summaries, thing } from "./project.js";

const STRAYED = "The configuration no longer matches the plan";
const INCONSISTENT = "Provider produced inconsistent final plan";
const counted = (count) => thing("a", `count = ${count}`);

test.each([
  ["another value", thing("a", 'input = "shown"'), thing("a", 'input = "other"'), INCONSISTENT, []],
  ["an instance more", counted(1), counted(2), STRAYED, ["a#1"]],
  ["an instance fewer", counted(2), counted(1), STRAYED, ["a#1"]],
  ["a block more", thing("a"), thing("a") + thing("b"), STRAYED, ["a#1"]],
])("an apply refuses %s than its plan showed", async (_name, shown, actual, summary, ids) => {
  const project = new Project(shown);
  const plan = await project.planned();
  expect(summaries(await project.write(actual).apply(plan))).toEqual([summary]);
  expect([project.fake.ids, idsIn(project.state)]).toEqual([ids, ids]);
});

test("an update that turns into a replacement is refused", async () => {
  const project = await applied(thing("a"));
  const plan = await project.write(thing("a", 'input = "x"')).planned();
  project.write(thing("a", 'input = "x"', 'triggers_replace = "x"')).fake.log = [];
  expect([summaries(await project.apply(plan)), project.fake.log]).toEqual([[INCONSISTENT], []]);
});

test("a provider that changes its mind between plan and apply is refused", async () => {
  const project = new Project(thing("a"));
  let plans = 0;
  project.fake.tamper("plan", (value) => ({ value: withFields(value, { output: Value.string(`${plans++}`) }) }));
  expect([summaries(await project.attempt()), project.fake.ids]).toEqual([[INCONSISTENT], []]);
});

test("a plan that ended in errors is not applied", async () => {
  const project = new Project(thing("a") + thing("b"));
  project.fake.refuse("plan b");
  const { plan } = await project.plan();
  expect([summaries(await project.apply(plan)), project.fake.ids]).toEqual([["Cannot apply incomplete plan"], []]);
});

test("a refresh-only plan changes no object", async () => {
  const project = await applied(thing("a") + thing("b"));
  project.fake.objects.delete("b#1");
  await project.write(thing("c")).converge({ mode: "refresh-only" });
  expect([project.fake.log, idsIn(project.state)]).toEqual([[], ["a#1"]]);
});
