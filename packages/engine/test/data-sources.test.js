import { expect, test } from "vitest";
import { actionsOf, applied, thing } from "./project.js";

const data = (name, ...lines) => `data "fake_thing" "${name}" {;name = "${name}";${lines.join(";")};}\n`;
const after = (what) => `depends_on = [${what}]`;

test("a read waits for the changes that Terraform's would wait for", async () => {
  const files = (version, inner) => ({
    "main.tf": [
      thing("changed", `input = ${version}`),
      thing("same", after("fake_thing.changed")),
      "locals { id = fake_thing.changed.id }\n",
      data("by_reference", "input = fake_thing.changed.id"),
      data("through_local", "input = local.id"),
      data("after_same", after("fake_thing.same")),
      data("after_data", after("data.fake_thing.by_reference")),
      data("after_local", after("local.id")),
      data("after_removal", after("module.emptied")),
      `module "reader" {;source = "./reader";${after("fake_thing.same")};};module "emptied" { source = "./emptied" }`,
    ].join(""),
    "reader/main.tf": data("inner"),
    "emptied/main.tf": inner,
  });
  const plan = await (await applied(files(1, thing("gone")))).write(files(2, "")).planned();
  expect(actionsOf(plan).filter((action) => action.startsWith("read"))).toEqual([
    "read data.fake_thing.after_local",
    "read data.fake_thing.after_removal",
    "read data.fake_thing.by_reference",
    "read module.reader.data.fake_thing.inner",
  ]);
});
