import { cpSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const inRepository = (path) => new URL(`../../../${path}`, import.meta.url);

const CHAIN = {
  "main.tf": `variable "token" {
  default   = "hunter2"
  sensitive = true
}
resource "terraform_data" "a" { input = var.token }
locals { label = upper(terraform_data.a.id) }
resource "terraform_data" "b" {
  input            = local.label
  triggers_replace = var.token
}
resource "terraform_data" "alone" {}`,
};

const ROUNDS = {
  "main.tf": `resource "terraform_data" "a" { input = 2 }
resource "terraform_data" "b" { count = terraform_data.a.output }`,
};

/** Runs the `$ terrace` lines of a page's console blocks in order, and expects the output that the page gives. */
async function checkPage(page, box) {
  const blocks = readFileSync(inRepository(page), "utf8").match(/(?<=^```console\n).*?(?=^```)/gms);
  const examples = blocks.flatMap((block) => block.split(/^\$ terrace /m).slice(1));
  expect(examples).not.toEqual([]);
  for (const example of examples) {
    const [line, ...shown] = example.split("\n");
    expect((await box.run(line.replaceAll("'", ""))).text.trim()).toBe(shown.join("\n").trim());
  }
}

test("the README shows real output", async () => {
  const box = sandbox();
  const filter = (path) => !/\.terraform|\.tfstate/.test(path);
  cpSync(inRepository("examples/platform"), box.path("."), { recursive: true, filter });
  await box.run("init");
  await checkPage("README.md", box);
});

test("the page on deferral shows real output", async () => {
  const page = "docs/explain-and-deferral.md";
  const [configuration] = readFileSync(inRepository(page), "utf8").match(/(?<=^```hcl\n).*?(?=^```)/ms);
  await checkPage(page, sandbox({ "main.tf": configuration }));
});

describe("explain", () => {
  test("with no address groups a new or a saved plan by cause, and shows no secret", async () => {
    const box = sandbox(CHAIN);
    await box.run("apply -auto-approve");
    expect((await box.run("explain")).stdout).toContain("replaces and deletes nothing");
    await box.run("plan -out=saved -var token=hunter3");
    for (const line of ["explain -var token=hunter3", "explain saved"])
      expect((await box.run(line)).stdout).toMatch(/^1 replacement: var\.token .*main\.tf:1.*terraform_data\.b/ms);
    const { stdout } = await box.run("explain -json -plan=saved");
    expect(stdout).not.toContain("hunter");
    expect(JSON.parse(stdout).groups).toMatchObject([
      {
        causes: [{ kind: "variable", subject: "var.token", certainty: "certain" }],
        changes: [{ address: "terraform_data.b", action: "replace" }],
      },
    ]);
  });

  test("-json gives each step with its place", async () => {
    const { code, stdout } = await sandbox(CHAIN).run("explain -json terraform_data.b.input");
    const { address, chains } = JSON.parse(stdout);
    expect([code, address, chains[0].kind]).toEqual([0, "terraform_data.b.input", "unknown"]);
    expect(chains[0].steps.map(({ subject, range }) => `${range.filename}:${range.start.line} ${subject}`)).toEqual([
      "main.tf:8 terraform_data.b.input",
      "main.tf:6 local.label",
      "main.tf:5 terraform_data.a.id",
    ]);
  });

  test("reads a saved plan, whatever the files say now, and shows no secret", async () => {
    const box = sandbox(CHAIN);
    await box.run("apply -auto-approve");
    await box.run("plan -out=saved -var token=hunter3");
    box.write({ "main.tf": "" });
    for (const line of ["explain terraform_data.b saved", "explain -json -plan=saved terraform_data.b"]) {
      const { code, text } = await box.run(line);
      expect(code).toBe(0);
      expect(text).toMatch(/replaced.*triggers_replace.*var\.token/s);
      expect(text).not.toContain("hunter");
    }
    expect((await box.run("explain -var token=x terraform_data.b saved")).stderr).toContain("when making the plan");
  });
});

test("graph prints DOT or Mermaid, whole or around one resource", async () => {
  const box = sandbox(CHAIN);
  const { stdout: dot } = await box.run("graph");
  expect(dot).toMatch(/^digraph.*"terraform_data\.b" -> "terraform_data\.a"/s);
  expect(dot).toContain("terraform_data.alone");
  const { stdout: mermaid } = await box.run("graph -format=mermaid -focus=terraform_data.a");
  expect(mermaid).toMatch(/^flowchart.*terraform_data\.b.*-->/s);
  expect(mermaid).not.toContain("alone");
  expect(await box.run("graph -format=svg")).toMatchObject({ code: 1, stdout: "" });
});

describe("deferral", () => {
  test("asks for each round, and sums them up", async () => {
    const { code, stdout } = await sandbox(ROUNDS).run("apply -allow-deferral", { input: "yes\nyes\n" });
    expect([code, stdout.match(/Enter a value/g).length]).toEqual([0, 2]);
    expect(stdout).toContain("Apply complete! Resources: 3 added");
  });

  test("is in the stream of events", async () => {
    const { stdout } = await sandbox(ROUNDS).run("plan -allow-deferral -json");
    const events = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(events.filter(({ type }) => type === "deferred_change")).toMatchObject([
      { change: { resource: { addr: "terraform_data.b[*]" }, action: "create" }, reason: "instance_count_unknown" },
    ]);
  });
});

test("-summary shortens a plan wherever one is shown", async () => {
  const box = sandbox(CHAIN);
  for (const line of ["plan -out=saved -summary", "show -summary saved", "apply -summary saved"]) {
    const { stdout } = await box.run(line);
    expect(stdout).toContain("Root module\n    + terraform_data.a\n");
    expect(stdout).not.toContain("resource ");
  }
  expect((await box.run("destroy -summary -auto-approve")).stdout).toContain("    - terraform_data.b\n");
  expect((await box.run("show -summary")).stderr).toContain("needs a saved plan");
});
