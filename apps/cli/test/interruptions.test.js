import { mkdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

// The second resource holds the apply until the file "go" exists, or the directory is gone.
const GATED = {
  "main.tf": `
resource "terraform_data" "first" {}
resource "terraform_data" "gate" {
  input = terraform_data.first.id
  provisioner "local-exec" {
    command = "trap '' TERM; echo at the $((1 + 1))nd; while [ ! -e go ] && [ -e main.tf ]; do sleep 0.05; done"
  }
}
resource "terraform_data" "last" { input = terraform_data.gate.id }`,
};

async function atTheGate() {
  const box = sandbox(GATED);
  const job = box.start("apply -auto-approve");
  await job.until("at the 2nd");
  const listed = async () => (await box.run("state list")).stdout.replaceAll("terraform_data.", "").trim().split("\n");
  return { ...box, ...job, listed };
}

test("a second apply is refused for the lock", async () => {
  const { run, write, done } = await atTheGate();
  expect(await run("apply -auto-approve")).toMatchObject({ code: 1, stderr: expect.stringContaining("state lock") });
  write({ go: "" });
  expect((await done).code).toBe(0);
});

test("an interrupt starts nothing more, saves and unlocks", async () => {
  const { child, until, write, done, listed, has } = await atTheGate();
  child.kill("SIGINT");
  await until("Interrupt received");
  write({ go: "" });
  expect((await done).code).toBe(1);
  expect(await listed()).toEqual(["first", "gate"]);
  expect([".terraform.tfstate.lock.info", ".terraform.tfstate.journal"].filter(has)).toEqual([]);
});

test("a second interrupt ends the process, with the finished work in the state file", async () => {
  const { child, until, done, read } = await atTheGate();
  child.kill("SIGINT");
  await until("Interrupt received");
  child.kill("SIGINT");
  expect((await done).code).toBe(1);
  expect(read("terraform.tfstate")).toContain('"name": "first"');
});

test("after a kill, the next command knows all that was reported complete", async () => {
  const { child, done, listed } = await atTheGate();
  child.kill("SIGKILL");
  await done;
  expect(await listed()).toContain("first");
});

test("a closed standard output ends nothing", async () => {
  const { child, write, done, listed } = await atTheGate();
  child.stdout.destroy();
  write({ go: "" });
  expect((await done).code).toBe(0);
  expect(await listed()).toEqual(["first", "gate", "last"]);
});

test("a state that cannot be written goes to errored.tfstate", async () => {
  const { path, write, done, read } = await atTheGate();
  rmSync(path("terraform.tfstate"));
  mkdirSync(path("terraform.tfstate"));
  write({ go: "" });
  expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining("errored.tfstate") });
  expect(read("errored.tfstate")).toContain('"name": "last"');
});

test("an interrupt at the approval prompt cancels", async () => {
  const { start, has } = sandbox(GATED);
  const { child, until, done } = start("apply", { input: null });
  await until("Enter a value:");
  child.kill("SIGINT");
  expect(await done).toMatchObject({ code: 1, stdout: expect.stringContaining("Apply cancelled.") });
  expect(has("terraform.tfstate")).toBe(false);
});
