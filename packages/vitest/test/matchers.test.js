import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openProject } from "@terrace/project";
import { expect, onTestFinished, test } from "vitest";
import { mockModule } from "../src/index.ts";

const MAIN = `
variable "n" { default = 2 }
variable "generation" { default = 1 }
variable "password" {
  default   = "hunter2"
  sensitive = true
}
resource "terraform_data" "server" {
  count            = var.n
  input            = { name = "s\${count.index}", size = var.n, password = var.password }
  triggers_replace = var.generation
  provisioner "local-exec" { command = "touch ran" }
}
resource "terraform_data" "never" { count = 0 }`;

function folder() {
  const directory = mkdtempSync(join(tmpdir(), "terrace-vitest-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, "main.tf"), MAIN);
  return directory;
}

function messageOf(check) {
  try {
    check();
  } catch ({ message }) {
    return message;
  }
  throw new Error("It passed.");
}

test("each matcher tells its action from the others", async () => {
  const directory = folder();
  const module = await mockModule({ directory });
  const first = await module.plan();
  expect(first).toCreate("terraform_data.server[1]", {
    id: expect.unknown(),
    input: { name: "s1", password: expect.sensitive() },
  });
  expect(first).not.toCreate("terraform_data.server[1]", { input: { name: expect.unknown() } });
  expect(first).not.toHaveNoChanges();
  await module.apply();
  expect(existsSync(join(directory, "ran"))).toBe(false);
  expect(await module.plan()).toHaveNoChanges();

  const fewer = await module.plan({ variables: { n: 1 } });
  expect(fewer).toUpdate("terraform_data.server[0]", { input: { size: 1 } });
  expect(fewer).toDestroy("terraform_data.server");
  expect(fewer).not.toDestroy("terraform_data.server[0]");
  expect(fewer).not.toReplace("terraform_data.server");
  const renewed = await module.plan({ variables: { generation: 2 } });
  for (const matcher of ["toReplace", "toDestroy", "toCreate"]) expect(renewed)[matcher]("terraform_data.server[0]");
});

test("a failure shows the diff and no secret, and a mistyped address fails under not", async () => {
  const { plan } = await (await openProject({ directory: folder(), environment: {} })).plan();
  const message = messageOf(() => expect(plan).toCreate("terraform_data.server[0]", { input: { name: "other" } }));
  expect(message).toMatch(/\+ name += "s0"/);
  expect(message).not.toContain("hunter2");
  expect(messageOf(() => expect(plan).not.toDestroy("terraform_data.sever"))).toMatch(
    /neither.*terraform_data\.server\[0\]/s,
  );
  expect(plan).not.toCreate("terraform_data.never");
  expect(messageOf(() => expect({}).not.toDestroy("a.b"))).toMatch("Expected a plan");
});

test("overrides give values in a plan, and what is wrong is refused by name", async () => {
  const directory = folder();
  const module = await mockModule({ directory, overrides: { "terraform_data.server[0]": { id: "given" } } });
  const plan = await module.plan();
  expect(plan).toCreate("terraform_data.server[0]", { id: "given" });
  expect(() => plan.save()).toThrow("mocked plan");
  await expect(module.plan({ variables: { m: 1 } })).rejects.toHaveDiagnostic("undeclared variable");
  await expect(mockModule({ directory, mocks: {} })).rejects.toHaveDiagnostic('"mocks"');
  await expect((await mockModule({ directory, overrides: { "a.b": {} } })).plan()).rejects.toHaveDiagnostic(/no a\.b/);
});

test("the README's example runs", async () => {
  const [, example] = /^```js\r?\n(.*?)^```/ms.exec(readFileSync(join(import.meta.dirname, "../README.md"), "utf8"));
  const body = example.replace(/^import .*$/gm, "").replace("import.meta.dirname", "directory");
  expect.assertions(3);
  await new Function("mockModule", "expect", "directory", `return (async () => {${body}})()`)(
    mockModule,
    expect,
    folder(),
  );
});
