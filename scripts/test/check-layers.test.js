import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

/** Checks a workspace of one package with one source file, given as `package/path/in/src`. */
function check(where, source, dependencies = []) {
  const root = mkdtempSync(join(tmpdir(), "terrace-layers-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [name, ...path] = where.split("/");
  const folder = join(root, name === "cli" ? "apps" : "packages", name);
  const file = join(folder, "src", ...path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, source);
  const manifest = { name: `@terrace/${name}`, dependencies: Object.fromEntries(dependencies.map((d) => [d, "*"])) };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return spawnSync(process.execPath, [join(import.meta.dirname, "../check-layers.js"), root], { encoding: "utf8" });
}

test.each([
  ["engine/a.ts", 'import { a } from "@terrace/providers";', ["@terrace/providers"]],
  ["engine/plan/a.ts", 'import "../run/a.ts";\nimport "../grouping.ts";', []],
  ["providers/node/a.ts", 'import "node:fs";\nexport { a } from "../provider.ts";', []],
  ["cli/a.ts", 'import "@terrace/project/internal";\nprocess.exit();', ["@terrace/project"]],
  ["cli/a.ts", 'import { a } from "@terrace/providers";', ["@terrace/providers"]],
  ["project/a.ts", '// Not process.env.\nf("a process", process.platform, project.console());', []],
])("%s may have %j", (where, source, dependencies) => {
  expect(check(where, source, dependencies).status).toBe(0);
});

test.each([
  ["values/a.ts", "", ["@terrace/parser"], "does not come before"],
  ["stranger/a.ts", "", [], "has no place"],
  ["graph/a.ts", '\nimport type {\n  A,\n} from "@terrace/values";', [], 'a.ts:2: "@terrace/values": package.json'],
  ["graph/a.ts", 'export * from "../../values/src/index.ts";', [], "outside the package"],
  ["graph/a.ts", 'const fs = await import(\n  "fs");', [], "needs Node"],
  ["engine/run/a.ts", 'import type { A } from "../plan/a.ts";', [], "plan comes after run"],
  ["engine/grouping.ts", 'import "./program/a.ts";', [], "program comes after this file"],
  ["engine/stranger/a.ts", 'import "../run/a.ts";', [], "stranger/ has no place"],
  ["providers/a.ts", 'import "node:fs";', [], "needs Node"],
  ["providers/a.ts", 'import { a } from "./node/a.ts";', [], "needs Node"],
  ["engine/a.ts", 'import { a } from "@terrace/providers/node";', ["@terrace/providers"], "needs Node"],
  ["engine/a.ts", 'import { a } from "@terrace/backends";', ["@terrace/backends"], "needs Node"],
  ["cli/a.ts", 'import type { A } from "@terrace/engine";', ["@terrace/engine"], "only through"],
  ["cli/a.ts", 'await import("@terrace/engine/internal");', ["@terrace/engine"], "only through"],
  ["cli/a.ts", 'import { a } from "@terrace/backends";', ["@terrace/backends"], "only through"],
  ["cli/a.ts", 'import { a } from "@terrace/download";', ["@terrace/download"], "only through"],
  ["cli/a.ts", 'import { a } from "@terrace/module-installer";', ["@terrace/module-installer"], "only through"],
  ["cli/a.ts", 'import { a } from "@terrace/providers/node";', ["@terrace/providers"], "only through"],
  ["project/a.ts", 'f("https://a");\nf("//", process.env.HOME);', [], "a.ts:2: process"],
  ["project/a.ts", "const { cwd } = process;", [], "as arguments"],
  ["project/a.ts", "console.log(1);", [], "as arguments"],
  ["project/a.ts", 'import { homedir } from "node:os";', [], "as arguments"],
])("%s may not have %j with %j", (where, source, dependencies, reason) => {
  expect(check(where, source, dependencies)).toMatchObject({ status: 1, stdout: expect.stringContaining(reason) });
});
