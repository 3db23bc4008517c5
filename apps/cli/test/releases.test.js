// Opens what each release stored. releases-record.js makes the files, from the two steps in fixtures/release-project.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const FIXTURES = join(import.meta.dirname, "fixtures");
const releases = readdirSync(join(FIXTURES, "releases"));

const data = (...names) => names.map((name) => `terraform_data.${name}`);
const page = (key) => `module.site["${key}"].terraform_data.page`;
const BEFORE = [...data("deleted[0]", "old_name", "replaced", "updated"), page("a")];
const AFTER = [...data("last", "new_name", "replaced", "updated"), page("a"), page("b")];

function opened(...folders) {
  const box = sandbox();
  for (const folder of folders) cpSync(join(FIXTURES, folder), box.path("."), { recursive: true });
  async function output(line) {
    const { code, stdout, text } = await box.run(line);
    expect(code, text).toBe(0);
    return stdout;
  }
  const list = async () => (await output("state list")).trim().split("\n");
  async function changesIn(plan) {
    const { resource_changes } = JSON.parse(await output(`show -json ${plan}`));
    return resource_changes
      .filter(({ change }) => change.actions[0] !== "no-op")
      .map(({ address, deposed, change }) => `${address}${deposed ? " (deposed)" : ""} ${change.actions}`)
      .sort();
  }
  return { ...box, output, list, changesIn };
}

test("this release has its files", () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(releases, "Run releases-record.js").toContain(version);
});

describe.each(releases)("release %s", (release) => {
  test("its state is whole, and needs no change", async () => {
    const box = opened("release-project/before", `releases/${release}`);
    await box.output("init");
    expect(await box.list()).toEqual(BEFORE);
    const shown = await box.output("show");
    expect(shown).toContain("9007199254740993");
    expect(shown).not.toContain("first secret");
    await box.output("plan -detailed-exitcode");
  });

  test("its plan shows and applies, with no configuration beside it", async () => {
    const box = opened(`releases/${release}`);
    expect(await box.changesIn("saved.plan")).toEqual([
      `${page("b")} create`,
      "terraform_data.deleted[0] delete",
      "terraform_data.last create",
      "terraform_data.replaced create,delete",
      "terraform_data.updated update",
    ]);
    const shown = await box.output("show saved.plan");
    expect(shown).toContain("terraform_data.old_name has moved to terraform_data.new_name");
    expect(shown).not.toContain("secret");

    expect(await box.output("apply saved.plan")).toContain("3 added, 1 changed, 2 destroyed");
    expect(await box.list()).toEqual(AFTER);
    expect(await box.output("output -raw size")).toBe("3");
    expect(box.read("terraform.tfstate")).toContain("second secret");
  });

  test("its journal replays, and leaves only what the kill cut short", async () => {
    const box = opened("release-project/before", "release-project/after", `releases/${release}/killed`);
    await box.output("init");
    expect(box.read("terraform.tfstate")).not.toContain("second secret");
    const { text } = await box.run("plan -var=size=3 -out=rest.plan");
    expect(text).toContain("Recovered the state of an interrupted run");
    expect(box.read("terraform.tfstate")).not.toContain("second secret");
    expect(await box.list()).toEqual(AFTER);
    expect(await box.changesIn("rest.plan")).toEqual([
      "terraform_data.last delete,create",
      "terraform_data.replaced (deposed) delete",
    ]);
    await box.output("apply -refresh-only -auto-approve -var=size=3");
    expect(box.has(".terraform.tfstate.journal")).toBe(false);
    expect(box.read("terraform.tfstate")).toContain("second secret");
    expect(await box.list()).toEqual(AFTER);
  });
});
