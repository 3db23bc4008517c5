import { statSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { lineOf, providerEntry } from "../src/log/lines.ts";
import { failureOf, folder } from "./folder.js";

const MAIN = `
variable "password" { sensitive = true }
resource "terraform_data" "a" {
  for_each = toset(["two\\nlines"])
  input    = var.password
  provisioner "local-exec" { command = "echo hunter2" }
}`;

async function logging(environment) {
  const lines = [];
  const onEvent = (event) => event.type === "core_log" && lines.push(event.line);
  return { lines, ...(await folder(MAIN, { environment, onEvent, variables: { password: "hunter2" } })) };
}

test("the log names each lock, read, call and step, and no value", async () => {
  const { project, lines } = await logging({ TF_LOG: "TRACE" });
  await project.apply();
  for (const line of lines) expect(line).toMatch(/^\d{4}-\S+Z \[(TRACE|DEBUG|INFO)\] +[^\n]+\n$/);
  for (const step of [
    "acquire the state lock",
    "read the state",
    "ApplyResourceChange terraform_data",
    '"]: create',
    "provisioner local-exec",
  ]) {
    expect(lines.join("")).toContain(`${step}: done after`);
  }
  expect(lines.join("")).not.toContain("hunter2");
});

test("it reminds of what a run waits for", async () => {
  const { project, open, lines } = await logging({ TF_LOG_CORE: "info" });
  const holder = await open({ variables: { password: "x" } });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  async function approve() {
    const controller = new AbortController();
    const waiting = failureOf(project.plan({ lockTimeoutMs: 600_000, signal: controller.signal }));
    while (!lines.join().includes("state lock: started")) await new Promise((resolve) => setTimeout(resolve, 5));
    vi.advanceTimersByTime(5000);
    controller.abort();
    await waiting;
    return true;
  }
  await holder.apply({ approve });
  expect(lines.join("")).toMatch(/acquire the state lock: still waiting after 5.*acquire the state lock: failed/s);
  expect(lines.join("")).not.toContain("[DEBUG]");
});

test("TF_LOG_PATH takes the lines, privately, and a path that fails is a warning", async () => {
  const { project, lines, read, path } = await logging({ TF_LOG: "json", TF_LOG_PATH: "log" });
  await project.plan();
  const entries = read("log").trim().split("\n").map(JSON.parse);
  expect(entries).toContainEqual({ "@level": "info", "@message": "Terrace: plan", "@timestamp": expect.any(String) });
  expect([lines, statSync(path("log")).mode & 0o777]).toEqual([[], 0o600]);
  const astray = await logging({ TF_LOG: "info", TF_LOG_PATH: "missing/log" });
  expect((await astray.project.plan()).diagnostics).toMatchObject([{ summary: "Cannot write to TF_LOG_PATH" }]);
  expect(astray.lines[0]).toContain("Terraform version");
});

test.each([{}, { TF_LOG: "off", TF_LOG_CORE: "info" }, { TF_LOG_PROVIDER: "trace" }, { TF_LOG_PATH: "log" }])(
  "%j gives no lines of Terrace's own",
  async (environment) => {
    const { project, lines, has } = await logging(environment);
    await project.plan();
    expect([lines, has("log")]).toEqual([[], false]);
  },
);

test.each([
  [
    '{"@level":"warn","@message":"slow","@timestamp":"x","rpc":"Read","why":"a b"}',
    '[WARN]  provider.terraform-provider-p: slow: rpc=Read why="a b"\n',
  ],
  ['{"@level":"trace","@message":"noise"}', ""],
  ["2026/01/01 10:00:00 [ERROR] \x1b", "[ERROR] provider.terraform-provider-p: 2026/01/01 10:00:00 [ERROR] \\u001b\n"],
  ["{ not JSON", "[DEBUG] provider.terraform-provider-p: { not JSON\n"],
])("a provider's %j is put in the log's form", (text, expected) => {
  expect(lineOf(providerEntry("p", text), { level: "debug", json: false }).slice(25)).toBe(expected);
});
