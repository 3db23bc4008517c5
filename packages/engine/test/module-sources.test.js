import { expect, test } from "vitest";
import { actionsOf, applied, thing } from "./project.js";

const FILES = {
  "main.tf": `variable "flavour" { default = "red" }
    locals { directory = "../\${lower(var.flavour)}" }
    ${thing("outside")}
    module "outer" {;source = "./outer";directory = local.directory;late = fake_thing.outside.id;}`,
  "outer/main.tf": 'variable "directory" {};variable "late" {};module "inner" { source = var.directory }',
  "red/main.tf": thing("red"),
  "blue/main.tf": thing("blue"),
};

test("a source follows variables and locals through a call whose other arguments are not known yet", async () => {
  const project = await applied(FILES);
  expect(project.fake.ids).toEqual(["outside#1", "red#1"]);
  project.variables = { flavour: "BLUE" };
  expect(actionsOf(await project.write(FILES).planned())).toEqual([
    "create module.outer.module.inner.fake_thing.blue",
    "delete module.outer.module.inner.fake_thing.red",
  ]);
});
