import { Marked, UNKNOWN } from "@terrace/values";
import { expect, test } from "vitest";
import { folder, summaryOf } from "./folder.js";

test("validate resolves, whatever is wrong", async () => {
  const { project, write } = await folder('variable "needed" {}');
  expect(await project.validate()).toEqual({ valid: true, diagnostics: [] });
  for (const text of ["a {", 'output "a" { value = var.none }', 'module "a" { source = "./none" }']) {
    write(text);
    expect(await project.validate()).toMatchObject({ valid: false, diagnostics: [{ severity: "error" }] });
  }
});

test("inspect needs no init, and gives part of a result only if asked", async () => {
  const { project, write } = await folder({
    "main.tf": 'module "a" { source = "./a" }',
    "a/main.tf": 'resource "aws_vpc" "main" { cidr_block = cidrsubnet("10.0.0.0/8", 8, 1) }',
  });
  const found = [{ address: "module.a.aws_vpc.main", values: { cidr_block: "10.1.0.0/16" } }];
  expect((await project.inspect()).resources).toMatchObject(found);
  write({ "more.tf": "locals { a = [][0] }" });
  expect(await summaryOf(project.inspect())).toBe("Invalid index");
  expect(await project.inspect({ partial: true })).toMatchObject({
    resources: found,
    diagnostics: [{ summary: "Invalid index" }],
  });
});

test("explain follows a value to its cause, in a new plan or a given one", async () => {
  const { project } = await folder(`
resource "terraform_data" "a" {}
resource "terraform_data" "b" { input = terraform_data.a.id }`);
  for (const options of [{}, { plan: (await project.plan()).plan }]) {
    const { explanation } = await project.explain("terraform_data.b.input", options);
    expect(explanation.chains[0].kind).toBe("unknown");
    expect(explanation.chains[0].steps.at(-1).subject).toContain("terraform_data.a");
  }
  await expect(project.explain("terraform_data.none")).rejects.toThrow("terraform_data.none");
});

test("a console evaluates until it is closed, and holds no lock", async () => {
  const { project } = await folder(
    'locals { key = sensitive("marzipan") }\nresource "terraform_data" "a" { input = 1 }',
  );
  const session = await project.console({ plan: true });
  expect((await session.evaluate("[terraform_data.a.input, terraform_data.a.id]")).value).toEqual([1, UNKNOWN]);
  expect(await summaryOf(session.evaluate("local.none"))).toMatch("undeclared");
  expect(await session.evaluate("local.key")).toMatchObject({ value: expect.any(Marked), text: "(sensitive value)" });
  expect(await session.evaluate("type(1)")).toMatchObject({ value: undefined, text: "number" });
  expect(await session.complete("1 + local.k")).toEqual({ candidates: ["local.key"], word: "local.k" });
  await project.apply();
  await session.close();
  await session.close();
  expect(await summaryOf(session.evaluate("1"))).toBe("The console is closed");
});

test("an abort closes a console", async () => {
  const controller = new AbortController();
  const session = await (await folder("")).project.console({ signal: controller.signal });
  controller.abort();
  expect(await summaryOf(session.evaluate("1"))).toBe("The console is closed");
});

test("inspect takes a state or a plan, and explainPlan groups by cause", async () => {
  const text = 'resource "terraform_data" "a" { input = "x" }\nlocals { it = terraform_data.a.output }';
  const { project } = await folder(text);
  await project.apply();
  const [{ state }, { plan }] = [await project.state.read(), await project.plan()];
  for (const options of [{ state }, { plan }]) {
    const inspection = await project.inspect(options);
    expect(structuredClone(inspection).locals[0].value).toBe("x");
    expect(await inspection.valueAt("main.tf", text.indexOf("output"))).toMatchObject([{ value: "x" }]);
  }
  await expect(project.inspect({ state, plan })).rejects.toThrow("not both");
  const { summary } = await project.explainPlan({ replace: ["terraform_data.a"] });
  expect(summary.groups).toMatchObject([{ causes: [{ kind: "replace" }], changes: [{ address: "terraform_data.a" }] }]);
});
