import { getEventListeners } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { failureOf, folder, logged, summaryOf } from "./folder.js";

// The second resource holds the apply until the file "go" exists, or the folder is gone.
const GATED = `
resource "terraform_data" "first" { input = "marzipan" }
resource "terraform_data" "gate" {
  input = terraform_data.first.id
  provisioner "local-exec" {
    command = "echo at the $((1 + 1))nd; while [ ! -e go ] && [ -e main.tf ]; do sleep 0.02; done"
  }
}
resource "terraform_data" "last" { input = terraform_data.gate.id }`;

async function atTheGate(options) {
  const box = await folder(GATED);
  let applying;
  await new Promise((resolve, reject) => {
    applying = box.project.apply({ ...options, onEvent: ({ output }) => output === "at the 2nd" && resolve() });
    applying.catch(reject);
  });
  return { ...box, applying };
}

describe("two calls on one state, in one process", () => {
  test("exclude each other", async () => {
    const { project, open, write, applying, leftovers } = await atTheGate();
    for (const call of [() => project.apply(), async () => (await open()).plan(), () => project.state.remove(["a.b"])])
      expect(await summaryOf(call())).toBe("Error acquiring the state lock");
    // Those that were refused have not released the holder's lock.
    expect(await summaryOf(project.destroy())).toBe("Error acquiring the state lock");
    write({ go: "" });
    expect((await applying).counts.add).toBe(3);
    expect(leftovers()).toEqual([]);
  });

  test("take turns with a timeout, so that nothing is made twice", async () => {
    const { project } = await folder('resource "terraform_data" "a" { count = 3 }');
    const results = await Promise.all([1, 2, 3].map(() => project.apply({ lockTimeoutMs: 60_000 })));
    expect(results.map(({ counts }) => counts.add).sort()).toEqual([0, 0, 3]);
  });

  test("let a reader see the work so far, without taking it for a crash", async () => {
    const { project, write, applying } = await atTheGate();
    const { addresses, diagnostics } = await project.state.list();
    write({ go: "" });
    await applying;
    expect(addresses).toContain("terraform_data.first");
    expect(diagnostics).toEqual([]);
  });
});

describe("an abort", () => {
  test("starts nothing more, saves and unlocks", async () => {
    const controller = new AbortController();
    const { applying, names, leftovers } = await atTheGate({ signal: controller.signal });
    controller.abort();
    await failureOf(applying);
    expect([await names(), leftovers()]).toEqual([["first", "gate"], []]);
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  test("ends the wait for an approval that never comes", async () => {
    const controller = new AbortController();
    const { project, names, leftovers } = await folder(GATED, { signal: controller.signal });
    const approve = () => new Promise(() => setImmediate(() => controller.abort()));
    expect(await summaryOf(project.apply({ approve }))).toBe("Apply cancelled");
    expect(leftovers()).toEqual([]);
    expect(await summaryOf(names())).toBe("Operation cancelled");
  });

  test("ends the wait for a lock", async () => {
    const { project, write, applying } = await atTheGate();
    await failureOf(project.plan({ lockTimeoutMs: 600_000, signal: AbortSignal.timeout(50) }));
    write({ go: "" });
    expect((await applying).counts.add).toBe(3);
  });

  test("gives no plan, as that would lack what was not reached", async () => {
    const controller = new AbortController();
    const { project } = await folder(GATED);
    const onEvent = () => controller.abort();
    expect(await summaryOf(project.plan({ signal: controller.signal, onEvent }))).toBe("Operation cancelled");
  });

  test.each(["init", "validate", "plan", "apply", "inspect", "console"])("beforehand stops %s", async (name) => {
    const { project, has } = await folder(GATED);
    expect(await summaryOf(project[name]({ signal: AbortSignal.abort() }))).toBe("Operation cancelled");
    expect(has("terraform.tfstate")).toBe(false);
  });
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", async () => JSON.parse("{")],
])("an onEvent that %s is one warning, and stops nothing", async (_, onEvent) => {
  const { project, names, leftovers } = await folder({ "main.tf": GATED, go: "" });
  const { diagnostics } = await project.apply({ onEvent });
  expect(diagnostics).toMatchObject([{ severity: "warning", summary: "The onEvent callback failed" }]);
  expect([await names(), leftovers()]).toEqual([["first", "gate", "last"], []]);
});

test("a failed apply rejects with its errors first, once the state is saved", async () => {
  const { project, names, leftovers } = await folder({
    "main.tf": GATED.replace("echo at", "exit 3; echo at"),
    "terraform.tfvars": "stray = 1",
  });
  const { diagnostics } = await failureOf(project.apply());
  expect(diagnostics).toMatchObject([
    { severity: "error", detail: expect.stringContaining("exit status 3") },
    { severity: "warning", summary: "Value for undeclared variable" },
  ]);
  expect([await names(), leftovers()]).toEqual([["first", "gate"], []]);
});

describe("a state that cannot be written", () => {
  async function failing(...blocked) {
    const box = await atTheGate();
    for (const name of blocked) {
      rmSync(box.path(name), { force: true });
      mkdirSync(box.path(name));
    }
    box.write({ go: "" });
    return { ...box, thrown: await failureOf(box.applying) };
  }

  test("goes to errored.tfstate in the project's folder", async () => {
    const { thrown, read, path } = await failing("terraform.tfstate");
    expect(thrown.message).toContain(path("errored.tfstate"));
    expect(read("errored.tfstate")).toContain('"name": "last"');
  });

  test("is at last handed over with the error, where no log shows it", async () => {
    const { thrown } = await failing("terraform.tfstate", "errored.tfstate");
    expect(thrown.unsavedState).toContain('"name": "last"');
    expect(logged(thrown)).not.toContain("marzipan");
  });
});
