import { readdirSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { failureOf, folder } from "./folder.js";

const { PROVIDER_MIRROR, CI } = process.env;

const run = (name, variables, more = "") => `run "${name}" {\n variables {\n ${variables}\n}\n${more}\n}\n`;
const logging = (word) => `provisioner "local-exec" {\n when = destroy\n command = "echo ${word} >> log"\n}`;

test("an object that an override has changed is destroyed as it was made, and in order", async () => {
  const { project, read, path } = await folder({
    "main.tf": `variable "name" {}
      resource "terraform_data" "base" {\n${logging("base")}\n}
      resource "terraform_data" "a" {\n input = var.name\n depends_on = [terraform_data.base]\n${logging("${self.input}")}\n}`,
    "a.tftest.hcl":
      run("real", 'name = "made"') + run("faked", 'name = "other"', "override_resource { target = terraform_data.a }"),
  });
  expect(await project.test()).toMatchObject({ status: "pass", passed: 2 });
  expect(read("log")).toBe("made\nbase\n");
  expect(readdirSync(path(".terraform/test"))).toEqual([]);
});

describe.skipIf(!PROVIDER_MIRROR && CI !== "true")("real files", () => {
  const MAIN = `variable "files" { type = map(string) }
    resource "local_file" "a" {
      for_each = var.files
      filename = "\${each.value}.made"
      content  = ""
      provisioner "local-exec" {
        when    = destroy
        command = "test ! -e stuck"
      }
    }`;
  const PROVIDERS = 'provider "local" {}\nmock_provider "local" {\n alias = "fake"\n}\n';
  const real = (files, name = "real") => run(name, `files = ${files}`, "providers = { local = local }");
  const mocked = (files) => run("mocked", `files = ${files}`, "providers = { local = local.fake }");
  const overridden = (files) =>
    run(
      "overridden",
      `files = ${files}`,
      "providers = { local = local }\n override_resource { target = local_file.a }",
    );

  async function initialised(...runs) {
    const made = await folder({ "main.tf": MAIN, "a.tftest.hcl": PROVIDERS + runs.join(""), "other.made": "" });
    const settings = made.path("cli.tfrc");
    writeFileSync(settings, `provider_installation {\n filesystem_mirror { path = "${PROVIDER_MIRROR}" }\n}\n`);
    const project = await made.open({ environment: { TF_CLI_CONFIG_FILE: settings } });
    await project.init();
    return { ...made, project, files: () => readdirSync(made.directory).filter((name) => name.endsWith(".made")) };
  }

  test.each([
    ["a mock keeps them", mocked('{ a = "one" }')],
    ["a mock renames them", mocked('{ a = "other" }')],
    ["a mock removes them", mocked("{}")],
    ["an override renames them", overridden('{ a = "other" }')],
    ["an override removes them", overridden("{}")],
    ["a real provider replaces them after a mock", mocked('{ a = "one" }') + real('{ a = "two" }', "again")],
  ])("are destroyed, and no others, when %s", async (_, later) => {
    const { project, files, path } = await initialised(real('{ a = "one" }'), later);
    expect(await project.test()).toMatchObject({ status: "pass", diagnostics: [] });
    expect(files()).toEqual(["other.made"]);
    expect(readdirSync(path(".terraform/test"))).toEqual([]);
  });

  test("stay in a state when their destroy fails after a mock, until a cleanup reaches them", async () => {
    const { project, files, write } = await initialised(real('{ a = "one" }'), mocked("{}"));
    const onEvent = ({ run, status }) => run === "mocked" && status && write({ stuck: "" });
    expect(await project.test({ onEvent })).toMatchObject({ status: "error", passed: 2 });
    write({ "main.tf": MAIN.replace("stuck", "free") });
    write({ "a.tftest.hcl": PROVIDERS + real("{}").replace("= local }", "= local.fake }") });
    expect((await failureOf(project.test({ cleanup: true }))).message).toContain("A mock cannot destroy real objects");
    expect(files()).toEqual(["one.made", "other.made"]);
    write({ "a.tftest.hcl": PROVIDERS + real("{}") });
    await project.test({ cleanup: true });
    expect(files()).toEqual(["other.made"]);
  });
});
