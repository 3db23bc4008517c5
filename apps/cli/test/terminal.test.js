import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lacksTerminal, onTerminal } from "./pseudo-terminal.js";
import { sandbox } from "./sandbox.js";

const PROMPT = /Enter a value:$/;
const [CTRL_C, CTRL_D, UP] = ["\x03", "\x04", "\x1b[A"];
const ONE = { "main.tf": 'resource "terraform_data" "a" { input = { size = 2 } }' };
const stored = async (box) => (await box.run("state list")).stdout.trim().split("\n");

describe.skipIf(lacksTerminal)("the approval prompt", () => {
  test.each([
    ["yes\r", 0, "Apply complete! Resources: 1 added"],
    ["y\r", 1, "Apply cancelled."],
    [CTRL_C, 1, "Apply cancelled."],
    [CTRL_D, 1, "No approval was given"],
  ])("answered with %j", async (keys, code, words) => {
    const box = sandbox(ONE);
    const terminal = onTerminal(box, "apply");
    expect(await terminal.until(PROMPT)).toContain("# terraform_data.a will be created");
    terminal.type(keys);
    expect(await terminal.done).toMatchObject({ code, screen: expect.stringContaining(words) });
    expect(box.has("terraform.tfstate")).toBe(code === 0);
  });

  test("comes for each round of deferral, and a no keeps the earlier rounds", async () => {
    const box = sandbox({
      "main.tf": `resource "terraform_data" "a" { input = 2 }
        resource "terraform_data" "b" { count = terraform_data.a.output }`,
    });
    const terminal = onTerminal(box, "apply -allow-deferral");
    expect(await terminal.until(PROMPT)).toContain("# terraform_data.b[*] is deferred");
    terminal.type("yes\r");
    expect(await terminal.until(/Round 2.*Enter a value:$/s)).toContain("# terraform_data.b[1] will be created");
    terminal.type("no\r");
    expect((await terminal.done).code).toBe(1);
    expect(await stored(box)).toEqual(["terraform_data.a"]);
  });
});

describe.skipIf(lacksTerminal)("progress", () => {
  // The second resource runs until the test makes a file, or until the sandbox is gone.
  const HELD = {
    "main.tf": `resource "terraform_data" "first" {}
      resource "terraform_data" "held_until_the_test_lets_go" {
        input = terraform_data.first.id
        provisioner "local-exec" { command = "echo begun; while [ -e main.tf -a ! -e go ]; do sleep 0.05; done; echo ended" }
      }
      resource "terraform_data" "last" { input = terraform_data.held_until_the_test_lets_go.id }`,
  };
  const RUNNING =
    /: begun\n\nApplying \(\w+\): 1 done, 1 running, 1 waiting\n {2}terraform_data.held\w+: Creating\.\.\. \w+$/;

  test("shows what is done, running and waiting, and leaves only the results", async () => {
    const box = sandbox(HELD);
    const terminal = onTerminal(box, "apply -auto-approve", { env: { NO_COLOR: "1" } });
    await terminal.until(RUNNING);
    box.write({ go: "" });
    const { code, screen, output } = await terminal.done;
    expect(code).toBe(0);
    expect(screen).toMatch(
      /: begun\n.*: ended\n.*lets_go: Creation complete.*\n.*last: Creation complete.*\n\nApply complete!.*$/,
    );
    expect(screen).not.toMatch(/running|Creating/);
    expect(output).not.toMatch(/\[\d+m/);
  });

  test("fits a narrow window, and gives way to Ctrl-C and its error", async () => {
    const box = sandbox(HELD);
    const terminal = onTerminal(box, "apply -auto-approve", { columns: 30 });
    const live = await terminal.until(/1 done, 1 running, 1 waiting\n {2}terra.*….*lets_go \w+$/);
    expect(live.split("\n").at(-1).length).toBeLessThan(30);
    terminal.type(CTRL_C);
    const { code, screen } = await terminal.done;
    expect(code).toBe(1);
    expect(screen).toMatch(
      /: begun\n.*Interrupt received.*Error: local-exec provisioner\nerror\n\n {2}with terraform_data.held/s,
    );
    expect(screen).not.toContain("running");
    expect(await stored(box)).not.toContain("terraform_data.last");
  });

  test.each([
    ["", { TERM: "dumb" }],
    ["-no-color", {}],
    ["", { CI: "true", NO_COLOR: "1" }],
  ])("is plain lines with %s %j", async (flag, env) => {
    const { output } = await onTerminal(sandbox(ONE), `apply -auto-approve ${flag}`, { env }).done;
    expect(output).toContain("terraform_data.a: Creating...\r\n");
    expect(output).not.toContain("\x1b");
  });
});

describe.skipIf(lacksTerminal)("the console", () => {
  test("completes, reads several lines, and survives an error and Ctrl-C", async () => {
    const terminal = onTerminal(sandbox(ONE), "console -plan");
    const steps = [
      ["", /^>$/],
      ["terraform_d\t", /> terraform_data\.a$/],
      [".inp\t", /\.a\.input$/],
      [".s\t", /\.input\.size$/],
      ["\r", /\n2\n>$/],
      ["uppe\t", /> upper\($/],
      ['\r"a"\r)\r1 + 2\r', /> upper\(\n\. "a"\n\. \)\n"A"\n> 1 \+ 2\n3\n>$/],
      ["var.none\r", /Error: .*\n>$/s],
      ["[1,\r", /\n\.$/],
      [`${CTRL_C}4\r`, /> 4\n4\n>$/],
    ];
    for (const [keys, shown] of steps) {
      terminal.type(keys);
      await terminal.until(shown);
    }
    terminal.type(CTRL_D);
    expect((await terminal.done).code).toBe(0);
  });

  test("keeps its history in a private file, without entries that start with a space", async () => {
    const box = sandbox(ONE);
    const session = async (keys) => {
      const terminal = onTerminal(box, "console");
      await terminal.until(/^>$/);
      terminal.type(`${keys}exit\r`);
      return (await terminal.done).screen;
    };
    await session('6 * 7\r "hunter2"\r');
    const file = ".local/state/terrace/console_history";
    expect(box.read(file)).toBe("6 * 7\n");
    expect(statSync(box.path(file)).mode & 0o777).toBe(0o600);
    expect(await session(`${UP}\r`)).toContain("> 6 * 7\n42\n");
  });
});
