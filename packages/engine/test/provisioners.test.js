import { describe, expect, test } from "vitest";
import { actionsOf, applied, errorsIn, Project, summaries, thing } from "./project.js";

const remote = (when) => `provisioner "remote-exec" {;when = ${when};inline = ["true"];connection { host = self.id };}`;
const refusals = ({ plan, diagnostics }) => [plan?.applyable, ...errorsIn(diagnostics).map(({ detail }) => detail)];
const refused = (when) => [undefined, expect.stringMatching(`"remote-exec" provisioner.* to ${when} fake_thing.a`)];
const replace = [{ module: [], mode: "managed", type: "fake_thing", name: "a" }];

describe("a provisioner that Terrace cannot run", () => {
  test("stops a plan that creates or replaces its resource, and no other", async () => {
    const files = thing("a", remote("create"));
    expect(refusals(await new Project(files).plan())).toEqual(refused("create"));
    const project = (await applied(thing("a"))).write(files);
    expect(refusals(await project.plan({ replace }))).toEqual(refused("create"));
    expect(actionsOf(await project.planned())).toEqual([]);
    await project.converge({ mode: "destroy" });
  });

  test("at destroy time, stops a plan that deletes its object", async () => {
    const project = await applied(thing("a", remote("destroy")));
    expect(refusals(await project.plan({ mode: "destroy" }))).toEqual(refused("destroy"));
    expect(refusals(await project.plan({ replace }))).toEqual(refused("destroy"));
    const removed = (destroy) =>
      `removed {;from = fake_thing.a;lifecycle { destroy = ${destroy} };${remote("destroy")};}`;
    expect(refusals(await project.write(removed(true)).plan())).toEqual(refused("destroy"));
    expect(actionsOf(await project.write(removed(false)).planned())).toEqual(["forget fake_thing.a"]);
  });
});

test.each([
  ['provisioner "remote-exec" { inline = [self.id] }', []],
  ['provisioner "remote-exec" {}', ["Invalid remote-exec provisioner configuration"]],
  ['provisioner "remote-exec" { inline = "a" }', ["Incorrect attribute value type"]],
  [
    'provisioner "file" {;destination = "a";source = "b";content = self.id;}',
    ["Invalid file provisioner configuration"],
  ],
  ['provisioner "file" { source = "b" }', ["Missing required argument"]],
  ['provisioner "chef" {}', ["Unsupported provisioner type"]],
  ["connection {;colour = var.undeclared;}", []],
  ['connection { user = "a" };provisioner "local-exec" { command = "a" }', ["Missing required argument"]],
  ['connection { host = "a" };provisioner "local-exec" {;command = "a";connection { user = "b" };}', []],
  [
    'provisioner "local-exec" {;command = "a";connection { host = var.b };}',
    ["Reference to undeclared input variable"],
  ],
])("validating %s", async (blocks, expected) => {
  expect(summaries(await new Project(thing("a", blocks)).validate())).toEqual(expected);
});

test("a connection makes dependencies, even with no provisioner", async () => {
  const project = new Project(
    thing("a", "connection { host = fake_thing.b.id }") + thing("b", "input = fake_thing.a.id"),
  );
  expect(summaries(await project.validate())).toEqual([expect.stringMatching(/^Cycle/)]);
});
