import { UNKNOWN } from "@terrace/values";
import { describe, expect, test } from "vitest";
import { openProject } from "../src/index.ts";
import { failureOf, folder, summaryOf } from "./folder.js";

const PAIR = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}';
const A = "terraform_data.a";

test.each([
  ["a misspelt option", (project) => project.destroy({ target: [A] }), 'Did you mean "targets"?'],
  ["no targets", (project) => project.destroy({ targets: [] }), "at least one address"],
  ["undefined targets", (project) => project.destroy({ targets: undefined }), "leave it out"],
  [
    "undefined targets in that mode",
    (project) => project.apply({ mode: "destroy", targets: undefined }),
    "leave it out",
  ],
  ["null targets", (project) => project.destroy({ targets: null }), '"targets"'],
  ["a hole among the targets", (project) => project.destroy({ targets: [undefined] }), '"targets"'],
  ["a blank target", (project) => project.destroy({ targets: [""] }), /address|target/i],
  ["one target as a string", (project) => project.destroy({ targets: A }), "an array"],
  ["targets in place of options", (project) => project.destroy([A]), "must be an object"],
  ["a target in place of options", (project) => project.destroy(A), "must be an object"],
  ["options that are still to come", (project) => project.destroy(Promise.resolve({})), "must be an object"],
  ["options in second place", (project) => project.destroy(undefined, { targets: [A] }), "too many"],
  ["targets with excludes", (project) => project.destroy({ targets: [A], excludes: ["terraform_data.b"] }), "not both"],
  ["an unknown mode", (project) => project.apply({ mode: "delete" }), '"mode"'],
  ["a plan that is undefined", (project) => project.destroy({ plan: undefined }), "leave it out"],
  ["a plan in place of options", async (project) => project.apply((await project.plan()).plan), "no option"],
  ["bytes that are no plan", (project) => project.apply({ plan: new Uint8Array(3) }), /plan/],
  ["an approval that is no function", (project) => project.destroy({ approve: false }), "a function"],
  ["a switch that is a string", (project) => project.state.remove([A], { dryRun: "yes" }), "true or false"],
  ["a misspelt dry run", (project) => project.state.remove([A], { dryrun: true }), 'Did you mean "dryRun"?'],
  ["nothing to remove", (project) => project.state.remove([]), "at least one address"],
  ["a missing address", (project) => project.state.move(A), 'argument "to"'],
])("%s is refused, and nothing changes", async (_, call, message) => {
  const { project, names } = await folder(PAIR);
  await project.apply();
  expect((await failureOf(call(project))).message).toMatch(message);
  expect(await names()).toEqual(["a", "b"]);
});

test("every call refuses an unknown option by name", async () => {
  const { project } = await folder(PAIR);
  const { state, workspaces, ...calls } = project;
  const operands = { import: [A, "1"], explain: [A], move: [A, A], remove: [[A]], replaceProvider: ["a/a", "b/b"] };
  const takesText = ["push", "taint", "untaint", "forceUnlock", "select", "create", "delete"];
  for (const [name, call] of [calls, state, workspaces].flatMap(Object.entries)) {
    const given = operands[name] ?? (takesText.includes(name) ? ["x"] : []);
    expect((await failureOf(call(...given, { stray: 1 }))).message).toContain(`${name} has no option "stray"`);
  }
});

test.each([
  [undefined, '"directory"'],
  [{ environment: {} }, '"directory"'],
  [{ directory: "." }, '"environment"'],
  [{ directory: ".", env: {} }, 'no option "env"'],
  [{ directory: ".", environment: { A: 1 } }, "object of strings"],
  [{ directory: ".", environment: {}, parallelism: 0 }, "from 1 up"],
  [{ directory: ".", environment: {}, variables: { a: new Date() } }, "var.a"],
  [{ directory: ".", environment: {}, variables: { a: [UNKNOWN] } }, "must be known"],
  [{ directory: "no such folder", environment: {} }, "Cannot work in no such folder: ENOENT"],
  [{ directory: import.meta.filename, environment: {} }, "ENOTDIR"],
])("openProject refuses %j", async (options, message) => {
  expect((await failureOf(openProject(options))).message).toContain(message);
});

describe("variables", () => {
  const ECHO = `${[..."abcd"].map((name) => `variable "${name}" {}`).join("\n")}
output "all" { value = [var.a, var.b, var.c, var.d] }`;

  test("come from the environment, the folder's files, the named files and the option, the last winning", async () => {
    const variables = { d: { list: [1, true, null] }, c: undefined };
    const { project } = await folder(
      { "main.tf": ECHO, "terraform.tfvars": "b = 2\nc = 2\nd = 2", "more/x.tfvars": "c = 3\nd = 3" },
      { environment: { TF_VAR_a: "1", TF_VAR_b: "1" }, variableFiles: ["more/x.tfvars"], variables },
    );
    variables.d.list = "changed since";
    expect((await project.apply()).outputs.all).toEqual(["1", 2, 3, { list: [1, true, null] }]);
  });

  test("are asked for if missing, and are an error without an answer", async () => {
    const { project, open } = await folder(ECHO, { variables: { a: 1, b: 1, c: 1 } });
    expect(await summaryOf(project.plan())).toBe("No value for required variable");
    const asking = await open({ variables: { a: 1, b: 1 }, ask: async ({ kind, name }) => `${kind} ${name}` });
    expect((await asking.apply()).outputs.all).toEqual([1, 1, "variable c", "variable d"]);
  });

  test("must be declared", async () => {
    const { project } = await folder('variable "stage" { default = "dev" }', { variables: { stgae: "prod" } });
    await expect(project.plan()).rejects.toThrow('Did you mean "stage"?');
  });

  test("choose a module's source and feed it, given once", async () => {
    const { project } = await folder(
      {
        "main.tf": 'variable "stage" {}\nmodule "app" { source = "./${var.stage}" }',
        "prod/main.tf": 'resource "terraform_data" "large" {}',
      },
      { variables: { stage: "prod" } },
    );
    await project.init();
    await project.apply({ plan: (await project.plan()).plan });
    expect((await project.state.list()).addresses).toEqual(["module.app.terraform_data.large"]);
  });
});
