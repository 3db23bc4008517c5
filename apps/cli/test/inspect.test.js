import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

test("inspect prints arguments for people, and hides what is sensitive", async () => {
  const { run } = sandbox({
    "main.tf":
      'resource "t" "a" {}\nresource "t" "b" {\n big = 12345678901234567890\n id = t.a.id\n key = sensitive("x")\n}',
  });
  const { code, stdout } = await run("inspect");
  expect(code).toBe(0);
  expect(stdout).toContain(
    "# main.tf:2\nt.b {\n  big = 12345678901234567890\n  id  = (unknown)\n  key = (sensitive value)\n}",
  );
});

test("inspect -json reports errors in its document", async () => {
  const { code, stdout } = await sandbox({ "main.tf": 'module "m" { source = "./absent" }' }).run("inspect -json");
  expect([code, JSON.parse(stdout).diagnostics[0].summary]).toEqual([1, "Unreadable module directory"]);
});

test("fmt leaves a file in another encoding as it is", async () => {
  const { run, read } = sandbox({ "main.tf": Buffer.from("a=1 # é\n", "latin1") });
  expect((await run("fmt")).code).toBe(2);
  expect(read("main.tf")).toBe("a=1 # \ufffd\n");
});

test("inspect lists the rest after a fault, which plan still refuses", async () => {
  const { run } = sandbox({
    "main.tf": 'resource "terraform_data" "a" { input = 1 }',
    "pin.tf": 'terraform { required_version = "~> 1.5.0" }',
  });
  expect(await run("inspect")).toMatchObject({ code: 0, stdout: expect.stringContaining("terraform_data.a") });
  expect((await run("plan")).code).toBe(1);
  const { code, stdout } = await run("inspect -json -state=absent");
  expect([code, JSON.parse(stdout).complete]).toEqual([1, false]);
});
