// Packs everything, and uses it from outside the checkout as a user would. Needs a build, and scripts/reference.
//
//   node scripts/check-packages.js [command] [libraries]     both unless given

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { isPortable, portableEntries } from "./portable.js";
import { libraries, manifestIn, ROOT } from "./workspace.js";

const scratch = mkdtempSync(join(tmpdir(), "terrace-packages-"));
const tool = (name) => join(ROOT, "node_modules/.bin", name);

// A user's shell: none of this run's npm settings, and no tool of this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cafile|cache))/i.test(name)),
);
env.PATH = env.PATH.split(delimiter)
  .filter((folder) => !folder.startsWith(ROOT))
  .join(delimiter);

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  } catch ({ stdout, stderr }) {
    throw new Error(`${[command, ...args].join(" ")} failed:\n${stdout}${stderr}`);
  }
}

function project(name, files) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const all = { "package.json": '{ "private": true, "type": "module" }', ...files };
  for (const [file, text] of Object.entries(all)) writeFileSync(join(folder, file), text);
  return folder;
}

const install = (folder, ...what) =>
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...what);

function pack(folder, allowed) {
  const [{ filename, files }] = JSON.parse(run(folder, "npm", "pack", "--json", "--pack-destination", scratch));
  const paths = files.map(({ path }) => path);
  assert.deepEqual(
    paths.filter((path) => !allowed.test(path)),
    [],
    `${filename} holds files that it should not`,
  );
  assert(paths.includes("README.md"), `${filename} has no README`);
  const tarball = join(scratch, filename);
  run(folder, tool("publint"), "run", tarball, "--strict");
  return tarball;
}

function packLibraries() {
  const tarballs = new Map();
  for (const library of libraries) {
    const { name, folder, manifest } = library;
    assert.equal(manifest.engines.node, manifestIn(ROOT).engines.node);
    const tarball = pack(
      folder,
      /^(package\.json|README\.md|LICENSE|libraries\.d\.cts|dist\/(.*\.(c?js|d\.ts)|cjs\/package\.json|libraries\/LICENSES\.txt))$/,
    );
    const portable = isPortable(name) ? portableEntries(library).map(([path]) => path) : [];
    const others = Object.keys(manifest.exports).filter((path) => !portable.includes(path));
    if (portable.length > 0) run(folder, tool("attw"), tarball, "--entrypoints", ...portable);
    if (others.length > 0) run(folder, tool("attw"), tarball, "--profile", "esm-only", "--entrypoints", ...others);
    tarballs.set(manifest.name, tarball);
  }
  return tarballs;
}

/** Uses the portable libraries together, through each kind of loader. */
function checkLoaders(tarballs) {
  const entries = libraries
    .filter(({ name }) => isPortable(name))
    .flatMap((library) => portableEntries(library).map(([path]) => library.name + path.slice(1)));
  const lines = (write) => entries.map((entry) => write(entry.replace(/\W/g, "_"), `"@terrace/${entry}"`)).join("\n");
  const imports = lines((name, entry) => `export * as ${name} from ${entry};`);
  const consumer = join(import.meta.dirname, "consumer");
  const folder = project("loaders", {
    ...Object.fromEntries(readdirSync(consumer).map((file) => [file, readFileSync(join(consumer, file))])),
    "imported.js": imports,
    "imported.cts": imports,
    "required.cjs": lines((name, entry) => `exports.${name} = require(${entry});`),
    "a.tf": "a = 1",
  });
  const needed = layersUnder(entries.map((entry) => `@terrace/${entry.split("/")[0]}`));
  install(folder, ...needed.map((name) => tarballs.get(name)), "jest@29");
  const node = (...args) => run(folder, process.execPath, ...args);
  const works = (file) => assert.equal(node(file), "works\n");

  works("mixed.js");
  node("--no-experimental-require-module", "-e", 'require("./use.cjs")(require("./required.cjs"))');
  node("node_modules/jest/bin/jest.js", "--no-cache", "--testRegex", "jest\\.cjs$");
  run(folder, tool("tsc"), "--noEmit", "--strict", "--module", "node16", "--target", "es2023", "imported.cts");
  for (const platform of ["node", "browser"]) {
    for (const [format, file] of [
      ["cjs", "out.cjs"],
      ["esm", "out.mjs"],
    ]) {
      // Outside the project, so that what is not in the bundle is not found.
      const outfile = join(scratch, file);
      run(
        folder,
        tool("esbuild"),
        "mixed.js",
        "--bundle",
        `--platform=${platform}`,
        `--format=${format}`,
        `--outfile=${outfile}`,
      );
      works(outfile);
    }
  }
  console.log("the portable libraries work through require, under Jest and in bundles, with one copy of each");
}

/** These libraries, and all of ours that they need. */
function layersUnder(names) {
  const layers = new Set(names);
  for (const layer of layers) {
    const { dependencies = {} } = libraries.find((library) => library.manifest.name === layer).manifest;
    for (const below of Object.keys(dependencies)) if (below.startsWith("@terrace/")) layers.add(below);
  }
  return [...layers];
}

function checkEachLibrary(tarballs) {
  for (const { name, manifest } of libraries) {
    const entries = Object.keys(manifest.exports).map((path) => manifest.name + path.slice(1));
    const source = entries
      .map(
        (entry, at) =>
          `import * as entry${at} from "${entry}";\nif (Object.keys(entry${at}).length === 0) throw new Error("empty");\n`,
      )
      .join("");
    const folder = project(name, { "use.js": source, "use.ts": source });
    install(
      folder,
      ...layersUnder([manifest.name]).map((layer) => tarballs.get(layer)),
      `@types/node@${manifestIn(ROOT).devDependencies["@types/node"]}`,
    );
    run(folder, process.execPath, "use.js");
    run(
      folder,
      tool("tsc"),
      "--noEmit",
      "--strict",
      // A peer's own declarations may need more than a project has.
      ...(manifest.peerDependencies ? ["--skipLibCheck"] : []),
      "--module",
      "nodenext",
      "--target",
      "es2023",
      "--types",
      "node",
      "use.ts",
    );
    console.log(`${manifest.name} packs, installs, imports and type-checks`);
  }
}

const NOTE = { "main.tf": 'resource "local_file" "note" {\n  filename = "note.txt"\n  content  = "made"\n}\n' };

function checkApplies(folder, terrace, how) {
  terrace("init");
  terrace("apply", "-auto-approve");
  assert(existsSync(join(folder, "note.txt")));
  terrace("plan", "-detailed-exitcode");
  console.log(`terrace applies with a real provider ${how}`);
}

function checkCommand(name, source) {
  const folder = project(name, NOTE);
  install(folder, source);
  checkApplies(
    folder,
    (...args) => run(folder, join(folder, "node_modules/.bin/terrace"), ...args),
    `when installed from ${name}`,
  );
}

function checkExecutable() {
  const [folder, executable] = [project("executable", NOTE), join(scratch, "terrace")];
  run(ROOT, process.execPath, "apps/cli/executable/build.js", executable);
  const bare = ["-i", "PATH=/nowhere", `HOME=${folder}`, `TF_CLI_CONFIG_FILE=${env.TF_CLI_CONFIG_FILE}`];
  const terrace = (...args) => run(folder, "env", ...bare, executable, ...args);
  checkApplies(folder, terrace, "as one executable, with no Node");
  // This backend's library is outside the bundle. Nothing listens at a socket in this folder.
  writeFileSync(join(folder, "backend.tf"), `terraform {\n  backend "pg" { conn_str = "host=${folder} user=a" }\n}\n`);
  assert.throws(() => terrace("init", "-force-copy"), /connect ENOENT/);
}

function checkGlobalInstallFromGit(source) {
  const prefix = join(scratch, "global");
  assert.throws(() => install(scratch, "--global", "--prefix", prefix, source), /Pack it first/);
  console.log("a global install from git says how to go on");
}

function checkCommandEveryWay() {
  assert(process.env.PROVIDER_MIRROR, 'Run eval "$(scripts/reference)" first.');
  const cli = join(ROOT, "apps/cli");
  assert.deepEqual(
    manifestIn(ROOT).dependencies,
    manifestIn(cli).dependencies,
    "An install from git needs the command's dependencies.",
  );
  checkCommand("its-tarball", pack(cli, /^(package\.json|README\.md|LICENSE|(bin|dist|dist\/libraries)\/[^/]*)$/));
  checkCommand("git", `git+${pathToFileURL(ROOT)}`);
  checkGlobalInstallFromGit(`git+${pathToFileURL(ROOT)}`);
  checkExecutable();
}

function checkLibraries() {
  const tarballs = packLibraries();
  checkLoaders(tarballs);
  checkEachLibrary(tarballs);
}

const PARTS = { command: checkCommandEveryWay, libraries: checkLibraries };

try {
  for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    assert(Object.hasOwn(PARTS, part), `There is no part "${part}". Give command, libraries or nothing.`);
    PARTS[part]();
  }
} catch ({ message }) {
  console.error(message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
