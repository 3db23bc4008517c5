import { rmSync } from "node:fs";
import { Marked } from "@terrace/values";
import { describe, expect, test } from "vitest";
import { failureOf, folder, logged, summaryOf } from "./folder.js";

const PAIR = `
variable "text" { default = "one" }
resource "terraform_data" "a" { input = var.text }
resource "terraform_data" "b" { input = terraform_data.a.id }
output "text" { value = terraform_data.a.output }`;

const ROUNDS = `
resource "terraform_data" "size" { input = 2 }
resource "terraform_data" "node" { count = terraform_data.size.output }`;

test("a plan is plain data, and applying it gives the outputs", async () => {
  const { project, names, has } = await folder(PAIR, { variables: { text: "two" } });
  const { plan, diagnostics } = await project.plan();
  expect(diagnostics).toEqual([]);
  expect(has("terraform.tfstate")).toBe(false);
  expect(structuredClone(plan)).toMatchObject({
    mode: "normal",
    workspace: "default",
    applyable: true,
    counts: { add: 2, change: 0, remove: 0 },
    outputChanges: [{ name: "text", action: "create" }],
    changes: [
      { address: "terraform_data.a", action: "create", before: null, after: { input: "two" }, unknown: { id: true } },
      { address: "terraform_data.b", unknown: { input: true } },
    ],
  });
  expect(await project.apply({ plan })).toMatchObject({ outputs: { text: "two" }, counts: { add: 2 } });
  expect(await names()).toEqual(["a", "b"]);
  expect((await project.outputs()).outputs).toEqual({ text: "two" });
  expect((await project.plan()).plan).toMatchObject({ applyable: false, changes: [], outputChanges: [] });
});

test("events tell the course of an apply, and can be cloned", async () => {
  const [all, own] = [[], []];
  const { project } = await folder('resource "terraform_data" "a" { count = 1 }', {
    onEvent: (event) => all.push(event),
  });
  await project.apply({ onEvent: (event) => own.push(event) });
  const address = "terraform_data.a[0]";
  expect(structuredClone(own)).toEqual(all);
  expect(all).toMatchObject([
    { type: "phase_start", phase: "plan", round: 1 },
    { type: "phase_end", phase: "plan" },
    { type: "planned_change", address, action: "create" },
    { type: "change_summary", operation: "plan", counts: { add: 1 } },
    { type: "phase_start", phase: "apply", expected: 1 },
    { type: "apply_start", address, action: "create", resource: { name: "a", key: 0 } },
    { type: "apply_complete", address, id: expect.any(String) },
    { type: "phase_end", phase: "apply" },
    { type: "change_summary", operation: "apply", counts: { add: 1 } },
  ]);
});

describe("a plan that was made earlier", () => {
  test("is applied from its bytes, whatever the files say now", async () => {
    const { project, open, write, names } = await folder(PAIR);
    const bytes = (await project.plan()).plan.save();
    write("broken {");
    await (await open()).apply({ plan: bytes });
    write(PAIR);
    expect(await names()).toEqual(["a", "b"]);
  });

  test("is good for one apply, and not after another change", async () => {
    const { project } = await folder(PAIR);
    const [first, second] = [(await project.plan()).plan, (await project.plan()).plan];
    await project.apply({ plan: first });
    for (const plan of [first, second]) expect(await summaryOf(project.apply({ plan }))).toMatch(/stale|lineage/i);
  });

  test("is refused in another workspace, with other variables, or as a destroy", async () => {
    const { project, open, names } = await folder(PAIR);
    const { plan } = await project.plan();
    expect(await summaryOf((await open({ workspace: "x" })).apply({ plan }))).toMatch("another workspace");
    expect(await summaryOf((await open({ variables: { text: "b" } })).apply({ plan }))).toMatch(
      "Can't change variable",
    );
    await expect(project.destroy({ plan })).rejects.toThrow('mode is "normal"');
    await expect(project.apply({ plan, targets: ["terraform_data.a"] })).rejects.toThrow('Give "targets"');
    expect(await summaryOf(project.apply({ plan, approve: () => false }))).toBe("Apply cancelled");
    expect(await names()).toEqual([]);
  });

  test("needs no ephemeral or sensitive variable again", async () => {
    const text = `
variable "token" { ephemeral = true }
variable "key" {}
resource "terraform_data" "a" { input = var.key }`;
    const { project, names } = await folder(text, { variables: { token: "marzipan", key: new Marked("nougat") } });
    const { plan } = await project.plan();
    expect(logged(plan)).not.toMatch(/marzipan|nougat/);
    expect(Buffer.from(plan.save()).toString()).not.toContain("marzipan");
    await project.apply({ plan });
    expect(await names()).toEqual(["a"]);
    expect((await project.plan()).plan.applyable).toBe(false);
  });
});

describe("approve", () => {
  test("is asked for each round, under one lock", async () => {
    const { project, names } = await folder(ROUNDS);
    const asked = [];
    async function approve({ counts, deferred }) {
      asked.push([counts.add, deferred.length, await summaryOf(project.plan())]);
      return true;
    }
    expect((await project.apply({ allowDeferral: true, approve })).counts.add).toBe(3);
    expect(asked).toEqual([
      [1, 1, "Error acquiring the state lock"],
      [2, 0, "Error acquiring the state lock"],
    ]);
    expect(await names()).toEqual(["node[0]", "node[1]", "size"]);
  });

  test.each([false, undefined, "no", 1])("stops the apply with %j", async (answer) => {
    const { project, names, leftovers } = await folder(PAIR);
    expect(await summaryOf(project.apply({ approve: () => answer }))).toBe("Apply cancelled");
    expect([await names(), leftovers()]).toEqual([[], []]);
  });

  test("that throws keeps the earlier rounds, and frees the lock", async () => {
    const { project, names, leftovers } = await folder(ROUNDS);
    const cause = new Error("the chat is down");
    const approve = ({ deferred }) => deferred.length > 0 || Promise.reject(cause);
    const { diagnostics } = await failureOf(project.apply({ allowDeferral: true, approve }));
    expect(diagnostics[0]).toMatchObject({ summary: "The approve callback failed", cause });
    expect([await names(), leftovers()]).toEqual([["size"], []]);
  });
});

test("targets, replace, destroy and refresh do what they name", async () => {
  const { project, names } = await folder(PAIR);
  const { diagnostics } = await project.apply({ targets: ["terraform_data.a"] });
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: "warning" }));
  expect((await project.refresh()).counts.add).toBe(0);
  expect(await names()).toEqual(["a"]);
  await project.apply();
  expect((await project.apply({ replace: ["terraform_data.b"] })).counts).toMatchObject({ add: 1, remove: 1 });
  await project.destroy({ targets: ["terraform_data.b"] });
  expect(await names()).toEqual(["a"]);
  expect(await project.destroy()).toMatchObject({ counts: { remove: 1 }, outputs: {} });
});

test("a folder that is broken or empty is never planned", async () => {
  const { project, write, path, names } = await folder(PAIR);
  await project.apply();
  write('resource "terraform_data" "a" {');
  expect((await failureOf(project.apply())).diagnostics[0].range.file.name).toBe("main.tf");
  rmSync(path("main.tf"));
  expect(await summaryOf(project.apply())).toBe("No configuration files");
  expect(await names()).toEqual(["a", "b"]);
});

test("an object is imported, once", async () => {
  const { project } = await folder('resource "terraform_data" "a" {}');
  expect(await project.import("terraform_data.a", "7")).toEqual({ address: "terraform_data.a", diagnostics: [] });
  expect((await project.state.list({ id: "7" })).addresses).toEqual(["terraform_data.a"]);
  expect(await summaryOf(project.import("terraform_data.a", "8"))).toMatch("already managed");
});

test("a plan writes its files in the project's folder", async () => {
  const { project, read } = await folder('import {\n  to = terraform_data.a\n  id = "7"\n}');
  const { plan } = await project.plan({ out: "saved.plan", generateConfigOut: "generated.tf" });
  expect(plan.changes).toMatchObject([{ address: "terraform_data.a", importing: true }]);
  expect(read("generated.tf")).toContain('resource "terraform_data" "a"');
  expect(read("saved.plan")).toBe(Buffer.from(plan.save()).toString());
});
