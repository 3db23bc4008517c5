// Runs each `js` block of the packages' READMEs and the library docs. A line `expression; // => value` is checked.
// Every example starts in its own copy of a folder with a configuration, a state and a saved plan named tfplan.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const CLI = join(ROOT, "apps/cli");
// The example of @terrace/vitest needs a test around it, so that package runs it.
const READMES = readdirSync(join(ROOT, "packages"))
  .filter((name) => name !== "vitest")
  .map((name) => `packages/${name}/README.md`);
const PRELUDE = `import { deepStrictEqual as checkExample } from "node:assert";
import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url);`;

const node = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd });
let scratch;

beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "terrace-examples-"));
  // The addon that locks files is no part of a bundle, and is looked for from where that lies.
  symlinkSync(join(CLI, "node_modules"), join(scratch, "node_modules"));
  // Every library is found by its name, whether or not the command uses it.
  mkdirSync(join(scratch, "libraries"));
  symlinkSync(join(ROOT, "packages"), join(scratch, "libraries/@terrace"));
  const project = join(scratch, "project");
  mkdirSync(join(project, "network"), { recursive: true });
  const terrace = (...args) => node(project, join(CLI, "bin/terrace.js"), ...args);
  writeFileSync(join(project, "main.tf"), 'resource "terraform_data" "old" {}');
  await terrace("apply", "-auto-approve");
  writeFileSync(join(project, "main.tf"), 'resource "terraform_data" "new" { count = 2 }');
  await terrace("plan", "-out=tfplan");
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function run(example) {
  const folder = mkdtempSync(join(scratch, "example-"));
  cpSync(join(scratch, "project"), folder, { recursive: true });
  await build({
    stdin: { contents: example.replace(/^(.+); \/\/ => (.+)$/gm, "checkExample($1, $2);"), resolveDir: CLI },
    outfile: join(folder, "example.mjs"),
    nodePaths: [join(scratch, "libraries")],
    conditions: ["terrace-source"],
    platform: "node",
    format: "esm",
    bundle: true,
    banner: { js: PRELUDE },
  });
  await node(folder, "example.mjs");
}

test.each([...READMES, "docs/project.md", "docs/libraries.md", "docs/inspect.md"])(
  "the examples in %s run",
  async (page) => {
    const text = readFileSync(join(ROOT, page), "utf8");
    const examples = [...text.matchAll(/^```js\r?\n(.*?)^```/gms)];
    expect(examples).not.toEqual([]);
    // Neither an example under another name, nor a result in another form, would be checked.
    expect(text.match(/^```(?!js\r?$)([cm]?[jt]s|javascript|typescript)\b.*|^.*(?<!; )\/\/ =>.*/gm)).toBeNull();
    for (const [, example] of examples) await run(example);
  },
);

test("an example with a wrong result fails", async () => {
  await expect(run("1 + 1; // => 3")).rejects.toThrow("2 !== 3");
});
