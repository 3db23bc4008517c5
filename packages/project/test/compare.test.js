import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "@terrace/values";
import { describe, expect, test } from "vitest";
import { differencesBetween } from "../src/compare/differences.ts";
import { KnownSecrets } from "../src/compare/known-secrets.ts";
import { failureOf, folder, logged, summaryOf } from "./folder.js";

const { PROVIDER_MIRROR, TF_CLI_CONFIG_FILE, CI } = process.env;
const [SECRET, UNKNOWN] = ["(sensitive value)", "(known after apply)"];

function between(...changes) {
  const plans = changes.map((change) => {
    const entry = { address: "x.a", type: "terraform_data", change: { actions: ["update"], ...change } };
    return parseJson(JSON.stringify({ resource_changes: change ? [entry] : [] }).replace(/"#(\d+)"/g, "$1"));
  });
  const secrets = new KnownSecrets();
  for (const plan of plans) secrets.addPlan(plan);
  return differencesBetween(plans, false, secrets).map(({ path, terrace, other }) => [path, terrace, other]);
}

test.each([
  ["an idle change that is left out", { actions: ["no-op"] }, undefined, []],
  ["a change that is left out", {}, undefined, [["action", "update", "no-op"]]],
  [
    "the order of a replacement",
    { actions: ["create", "delete"] },
    { actions: ["delete", "create"] },
    [["action", "create then delete", "delete then create"]],
  ],
  ["an import", { importing: { id: "i" } }, {}, [["action", "update, imported", "update"]]],
  [
    "a long number",
    { before: { n: "#9007199254740993" } },
    { before: { n: "#9007199254740992" } },
    [["before.n", "9007199254740993", "9007199254740992"]],
  ],
  [
    "a nested value",
    { after: { l: [{ "a b": 1 }] } },
    { after: { l: [{ "a b": "1" }] } },
    [['after.l[0]["a b"]', "1", '"1"']],
  ],
  ["a null member", { after: { l: [null] } }, { after: { l: [] } }, [["after.l", "[null]", "[]"]]],
  ["an unknown", { after: {}, after_unknown: { id: true } }, { after: { id: null } }, [["after.id", UNKNOWN, "null"]]],
  [
    "the keys of a secret",
    { after: { m: { k: 1, l: 1 } } },
    { after: { m: { j: 2 } }, after_sensitive: { m: true } },
    [["after.m", SECRET, SECRET]],
  ],
  [
    "a part that holds a secret",
    { after: { l: [{ pin: 1 }] }, after_sensitive: { l: [{ pin: true }] } },
    { after: { l: null } },
    [["after.l", SECRET, SECRET]],
  ],
  [
    "what was secret before",
    { after: { p: 1 }, before_sensitive: { p: true } },
    { after: { p: 2 } },
    [["after.p", SECRET, SECRET]],
  ],
  [
    "an echo",
    { after: { output: 1 }, after_sensitive: { input: true } },
    { after: { output: 2 } },
    [["after.output", SECRET, SECRET]],
  ],
  [
    "unmarked copies",
    { after: { p: 'hun"ter', url: 'db://hun"ter@a', m: { 'hun"ter': 1 } }, after_sensitive: { p: true } },
    { after: { p: 'hun"ter', url: "db://a", m: {} } },
    [
      ["after.url", SECRET, '"db://a"'],
      ["after.m", "1", "null"],
    ],
  ],
])("differences: %s", (_, ours, theirs, expected) => expect(between(ours, theirs)).toEqual(expected));

const contentsOf = (directory) =>
  readdirSync(directory, { recursive: true }).map((name) => {
    const entry = statSync(join(directory, name));
    return [name, entry.isFile() && [entry.mtimeMs, entry.size < 1e5 && readFileSync(join(directory, name), "utf8")]];
  });

describe.skipIf(!PROVIDER_MIRROR && !CI)("beside the real programs", () => {
  test("plans agree, and nothing is written or left behind", async () => {
    const main = `
      terraform {
        backend "local" { path = "app.tfstate" }
      }
      variable "length" {}
      module "m" { source = "./m" }
      resource "random_password" "p" { length = var.length }
      resource "terraform_data" "d" { input = { p = random_password.p.result, n = [1.5, null] } }
      output "o" { value = module.m.o }`;
    const { open, directory } = await folder({ "main.tf": main, "m/main.tf": 'output "o" { value = path.module }' });
    const home = (await folder()).directory;
    mkdirSync(join(home, "tmp"));
    const environment = { TF_CLI_CONFIG_FILE, HOME: home, TMPDIR: join(home, "tmp"), TF_CLI_ARGS_plan: "-out=stray" };
    const first = await open({ environment, variables: { length: 8 } });
    await first.init();
    await first.workspaces.create("blue");
    await first.apply();
    const before = contentsOf(directory);
    const { comparison } = await (await open({ environment, ask: () => "9" })).compare();
    expect(comparison).toMatchObject({ same: true, differences: [], other: { name: "Terraform", version: "1.15.5" } });
    expect(Math.min(comparison.terrace.seconds, comparison.other.seconds)).toBeGreaterThan(0);
    expect(await summaryOf((await open({ environment, variables: { length: 8 }, workspace: "red" })).compare())).toBe(
      "Cannot compare plans",
    );
    expect(contentsOf(directory)).toEqual(before);
    expect(readdirSync(join(home, "tmp"))).toEqual([]);
  }, 60_000);

  test("a difference is found, without its secret", async () => {
    const file = (word) => `
      variable "s" { sensitive = true }
      resource "terraform_data" "a" { input = ["${word}", "\${var.s}${word}"] }
      output "o" { value = "${word}" }`;
    const { project } = await folder({ "main.tf": file("x"), "main.tofu": file("y") }, { variables: { s: "hunter2" } });
    const result = await project.compare({ program: "tofu" });
    expect(result.comparison.differences).toEqual([
      { address: "output.o", path: "after", terrace: '"x"', other: '"y"' },
      { address: "terraform_data.a", path: "after.input[0]", terrace: '"x"', other: '"y"' },
      { address: "terraform_data.a", path: "after.input[1]", terrace: SECRET, other: SECRET },
    ]);
    expect(logged(result)).not.toContain("hunter2");
  }, 60_000);

  test("it is a difference if one program fails, and a failure if both do", async () => {
    const { project, write } = await folder('resource "terraform_data" "a" {\n lifecycle { enabled = true }\n}');
    expect((await project.compare()).comparison.differences).toEqual([
      { address: "", path: "outcome", terrace: "planned", other: "failed: Unsupported argument (main.tf:2)" },
    ]);
    write('output "o" { value = 1 + "a" }');
    expect(await summaryOf(project.compare())).toBe("Invalid operand");
  }, 60_000);
});

test("Terrace is not compared with itself", async () => {
  const { open, path } = await folder({
    "bin/terraform": "#!/bin/sh\necho 'Terraform v1.15.5'; echo 'compatible: this is Terrace v0.1.0'",
  });
  chmodSync(path("bin/terraform"), 0o755);
  const { diagnostics } = await failureOf((await open({ environment: { PATH: path("bin") } })).compare());
  expect(diagnostics[0].detail).toContain("terraform is Terrace itself, and tofu was not found");
});
