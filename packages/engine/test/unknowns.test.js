import { Type, valueAt } from "@terrace/values";
import { expect, test } from "vitest";
import { actionsOf, Project, summaries, thing } from "./project.js";

const IDS = 'variable "ids" {;type = list(string);default = ["x", ""];};';
const withList = (expression) =>
  new Project(`${IDS}${thing("a")}${thing("b", `list = ${expression}`)}output "o" { value = ${expression} }`);

test("compact over an unknown element is an unknown list of strings, which a list argument takes", async () => {
  const project = withList("compact(concat([fake_thing.a.id], var.ids))");
  const { outputs } = await project.planned();
  expect(outputs[0].after).toMatchObject({ kind: "unknown", type: Type.list(Type.string) });
  expect((await project.converge()).outputs.o).toBe('["a#1", "x"]');
});

test("functions pass an unknown element through, and keep the others known", async () => {
  const { changes } = await withList("reverse(concat([fake_thing.a.id], var.ids))").planned();
  expect(valueAt(changes[1].after, ["list"]).items.map((item) => item.value ?? item.kind)).toEqual([
    "",
    "x",
    "unknown",
  ]);
});

test("an unknown of the wrong type is refused before anything is made", async () => {
  expect(summaries(await withList("upper(fake_thing.a.id)").plan())).toEqual(["Incorrect attribute value type"]);
});

test("a partly unknown collection has a known length and known keys", async () => {
  const project = new Project(
    thing("a") +
      thing("b", "count = length([fake_thing.a.id])") +
      thing("c", "for_each = { k = fake_thing.a.id }", "input = each.value"),
  );
  expect(actionsOf(await project.planned())).toEqual([
    "create fake_thing.a",
    "create fake_thing.b[0]",
    'create fake_thing.c["k"]',
  ]);
});

test("an unknown count is an error", async () => {
  const result = await new Project(thing("a") + thing("b", "count = length(fake_thing.a.id)")).plan();
  expect([summaries(result), result.plan.applyable]).toEqual([["Invalid count argument"], false]);
});

test("a data source that needs an unknown or a pending change is read during the apply", async () => {
  const project = new Project(`${thing("a")}
    data "fake_thing" "now" { name = "now" }
    data "fake_thing" "unknown" { name = fake_thing.a.id }
    data "fake_thing" "pending" {;name = "pending";depends_on = [fake_thing.a];}
    output "o" { value = [data.fake_thing.now.output, data.fake_thing.pending.output] }`);
  const reads = (await project.planned()).changes.filter(({ action }) => action === "read");
  expect(reads.map(({ reason }) => reason)).toEqual(["read_because_dependency_pending", "read_because_config_unknown"]);
  expect((await project.converge()).outputs.o).toBe('["", "a#1"]');
});
