import { expect, test } from "vitest";
import { Project, succeeded, thing } from "./project.js";

const check = (wanted) => `check "health" {
  data "fake_thing" "all" { name = "all" }
  assert {;condition = data.fake_thing.all.output == "${wanted}";error_message = "Unhealthy.";}
}`;
const warningsIn = ({ diagnostics }) => diagnostics.map(({ severity, detail }) => `${severity}: ${detail}`);

test("a check warns while planning, and looks again after the changes", async () => {
  const project = new Project(thing("a") + check("a#1"));
  const planned = succeeded(await project.plan());
  expect([warningsIn(planned), planned.plan.checks[0].status]).toEqual([["warning: Unhealthy."], "fail"]);
  expect(warningsIn(await project.apply(planned.plan))).toEqual([]);
  expect(project.state.checks.map(({ address, status }) => [address, status])).toEqual([["check.health", "pass"]]);
});

test("a check whose data source cannot be read stops nothing", async () => {
  const project = new Project(thing("a") + check("a#1"));
  project.fake.refuse("data all");
  await project.converge();
  expect(project.fake.ids).toEqual(["a#1"]);
});
