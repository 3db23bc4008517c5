import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "./sandbox.js";

const { PROVIDER_MIRROR, CI } = process.env;
const MAIN = { "main.tf": 'resource "random_pet" "a" {}' };

/** Starts the real provider as its authors do, and gives what it prints for the variable. */
function debugged() {
  const folder = join(PROVIDER_MIRROR, "registry.terraform.io/hashicorp/random");
  const program = readdirSync(folder, { recursive: true }).find((name) => /terraform-provider-random[^/]*$/.test(name));
  const child = spawn(join(folder, program), ["-debug"], { env: {}, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => child.kill("SIGINT"));
  return new Promise((resolve, reject) => {
    let text = "";
    child.on("close", () => reject(new Error(text)));
    child.stdout.on("data", (part) => {
      text += part;
      const setting = /TF_REATTACH_PROVIDERS='(.*)'/.exec(text)?.[1];
      if (setting) resolve(setting);
    });
  });
}

test.skipIf(!PROVIDER_MIRROR && !CI)(
  "a provider that is running is used, with no package or lock, and left running",
  async () => {
    const env = { TF_REATTACH_PROVIDERS: await debugged() };
    const { run, has } = sandbox(MAIN);
    expect(await run("apply -auto-approve", { env })).toMatchObject({
      code: 0,
      text: expect.stringContaining("1 added"),
    });
    expect(await run("init", { env })).toMatchObject({ code: 0 });
    expect(await run("plan -detailed-exitcode", { env })).toMatchObject({ code: 0 });
    expect(has(".terraform.lock.hcl")).toBe(false);
  },
);

const at = (Addr, Protocol = "grpc") => JSON.stringify({ "hashicorp/random": { Protocol, Addr } });

test.each([
  ["{", "must be the JSON object"],
  [at({ Network: "unix", String: "s" }, "netrpc"), 'the Protocol "grpc"'],
  [at({ Network: "tcp", String: "no-port" }), "host and port"],
  [at({ Network: "unix", String: "gone.sock" }), "Is it still running?"],
])("TF_REATTACH_PROVIDERS=%s is refused", async (TF_REATTACH_PROVIDERS, words) => {
  const result = await sandbox(MAIN).run("plan", { env: { TF_REATTACH_PROVIDERS } });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
});
