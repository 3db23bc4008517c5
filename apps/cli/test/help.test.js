import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commands } from "../src/commands/table.ts";
import { sandbox } from "./sandbox.js";

const namesIn = (table) =>
  Object.entries(table).flatMap(([name, entry]) => [
    name,
    ...namesIn(entry.commands ?? {}).map((inner) => `${name} ${inner}`),
  ]);

test.each([
  ["-help", "Usage: terrace [options] COMMAND"],
  ["state -help", "Usage: terrace state COMMAND"],
  ["help state list", "Usage: terrace state list [options]"],
  ["destroy -h", "-summary"],
])("%s prints help", async (line, words) => {
  expect(await sandbox().run(line)).toMatchObject({ code: 0, stdout: expect.stringContaining(words) });
});

test.each([
  ["paln", 'Did you mean "plan"?'],
  ["select", 'Did you mean "workspace select"?'],
  ["-verison", 'Did you mean "-version"?'],
  ["plan -chdir=x", "before the command"],
  ["plan -summary -json", "cannot be used together"],
  ["completion fish", "bash and zsh"],
])("%s is refused with advice", async (line, words) => {
  expect(await sandbox().run(line)).toMatchObject({ code: 1, text: expect.stringContaining(words) });
});

test("the manual has every command", () => {
  const manual = readFileSync(new URL("../../../docs/commands.md", import.meta.url), "utf8");
  expect(namesIn(commands).filter((name) => !new RegExp(`\`${name}[ \`]`).test(manual))).toEqual([]);
});

test("bash completes commands and flags", async () => {
  const { stdout: script } = await sandbox().run("completion bash");
  const complete = (line) => {
    const call = `${script}\nCOMP_LINE=$1 COMP_POINT=\${#1}; _terrace; echo "\${COMPREPLY[*]}"`;
    return spawnSync("bash", ["-c", call, "bash", `terrace ${line}`], { encoding: "utf8" }).stdout.trim();
  };
  expect(complete("-chdir=x wor")).toBe("workspace");
  expect(complete("workspace s")).toBe("show select");
  expect(complete("plan -var a=b -refr")).toBe("-refresh-only -refresh=false");
  expect(complete("state list -sta")).toBe("-state=");
  expect(complete("apply ")).toBe("");
});

test.skipIf(spawnSync("zsh", ["--version"]).error)("zsh offers commands and flags with their help", async () => {
  const { stdout: script } = await sandbox().run("completion zsh");
  const offered = (...words) => {
    const shell = `compdef() { :; }; compset() { false; }; _describe() { print -rl -- "\${(@P)2}"; }`;
    const call = `${shell}\n${script}\nwords=(terrace "$@") CURRENT=$(($# + 1)) PREFIX=$@[-1]; _terrace`;
    return spawnSync("zsh", ["-fc", call, "zsh", ...words], { encoding: "utf8" }).stdout;
  };
  expect(offered("")).toContain("output:Show the root module's outputs.\n");
  expect(offered("workspace", "")).toContain("select:Select a workspace.\n");
  expect(offered("apply", "-")).toContain("-auto-approve:");
});
