// Checks the dependencies between packages, in this workspace or in the one given as an argument.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { isPure, isWithin, NODE_ONLY } from "./purity.js";

/** A package imports only those before it. */
const LAYERS = [
  "diagnostics",
  "values",
  "parser",
  "hcl2json",
  "addrs",
  "schema",
  "functions",
  "graph",
  "evaluator",
  "config",
  "refactor",
  "state",
  "plan",
  "render",
  "system",
  "download",
  "aws",
  "google",
  "providers",
  "module-installer",
  "backends",
  "encryption",
  "engine",
  "ssh",
  "analysis",
  "project",
  "vitest",
  "language-server",
  "cli",
  "playground",
]
  .map((name) => `@terrace/${name}`)
  .concat("terrace-vscode"); // VS Code allows no scope in an extension's name.

/** A part of the engine imports only those before it. "" stands for the files that are in no folder. */
const ENGINE_PARTS = [
  "",
  "program",
  "run",
  "resources",
  "actions",
  "trace",
  "order",
  "validate",
  "plan",
  "apply",
  "query",
  "evaluate",
  "explain",
  "inspect",
  "trial",
  "index.ts",
];
const ENGINE_SOURCE = "packages/engine/src";

/** The command parses flags and draws. It reaches these only through the project, so that no rule is the command's alone. */
const BELOW_THE_PROJECT = ["engine", "backends", "encryption", "download", "module-installer", "providers/node"].map(
  (name) => `@terrace/${name}`,
);

/** A project shares its process, so it may use nothing of it but the name of the platform and Node's modules. */
const PROCESS_WIDE =
  /(?<![.\w])(?:process\b(?!\.(?:platform|arch|getBuiltinModule\("node:(?!process|os|tty)))|console\.\w+\(|globalThis\b)|["']node:(?:process|os|console|readline|tty|v8)["']/g;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\*.*?\*\/|\/\/[^\n]*/gs;

const STATEMENT = /^(?:import|export)\s(?:[^;"'`=]*?\sfrom)?\s*["']([^"']+)["']/gm;
const CALL = /(?<![.\w])(?:import|require)\(\s*["']([^"']+)["']/g;

const needsNode = (name) => name.startsWith("node:") || isBuiltin(name);
const packageOf = (specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

const lineAt = (text, index) => text.slice(0, index).split("\n").length;

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.[cm]?[jt]s$/.test(name))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`);

function importsIn(file) {
  const text = readFileSync(file, "utf8");
  return [...text.matchAll(STATEMENT), ...text.matchAll(CALL)].map(({ 1: specifier, index }) => ({
    specifier,
    line: lineAt(text, index),
  }));
}

function globalsIn(file) {
  const isProse = (part) => !part.startsWith('"node:');
  const code = readFileSync(file, "utf8").replace(STRING_OR_COMMENT, (part) =>
    isProse(part) ? part.replace(/./g, " ") : part,
  );
  return [...code.matchAll(PROCESS_WIDE)].map(({ 0: name, index }) => ({ name, line: lineAt(code, index) }));
}

function enginePartOf(path) {
  const [first, ...rest] = posix.relative(ENGINE_SOURCE, path).split("/");
  if (first === "index.ts" || first === "internal.ts") return "index.ts";
  return rest.length > 0 ? first : "";
}

function objectionInEngine(file, target) {
  const [own, other] = [file, target].map(enginePartOf);
  const stranger = [own, other].find((part) => !ENGINE_PARTS.includes(part));
  if (stranger) return `${stranger}/ has no place in scripts/check-layers.js`;
  return ENGINE_PARTS.indexOf(other) > ENGINE_PARTS.indexOf(own)
    ? `${other} comes after ${own || "this file"}`
    : undefined;
}

/** Why `file` may not import `specifier`, if it may not. */
function objection(file, specifier, { folder, listed, aliases }) {
  const impure = "pure code may not import it, as it needs Node";
  const target = specifier.startsWith(".") ? posix.join(file, "..", specifier) : aliases.get(specifier);
  if (target) {
    if (!isWithin(target, folder)) return "it is outside the package";
    if (isWithin(file, ENGINE_SOURCE)) return objectionInEngine(file, target);
    return isPure(file) && !isPure(target) ? impure : undefined;
  }
  if (needsNode(specifier)) return isPure(file) ? impure : undefined;
  if (isWithin(file, "apps/cli") && BELOW_THE_PROJECT.some((name) => isWithin(specifier, name)))
    return "the command reaches it only through @terrace/project";
  if (!listed.includes(packageOf(specifier))) return "package.json does not list it";
  return isPure(file) && NODE_ONLY.some((part) => isWithin(specifier, part.specifier)) ? impure : undefined;
}

function* faultsIn(folder) {
  const manifest = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const layer = LAYERS.indexOf(manifest.name);
  if (layer < 0) return yield `${folder}/package.json: ${manifest.name} has no place in scripts/check-layers.js`;

  const all = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  for (const name of all.filter((name) => LAYERS.indexOf(name) >= layer)) {
    yield `${folder}/package.json: "${name}": it does not come before ${manifest.name}`;
  }

  // An app is bundled, as is what a library loads through `imports`. Other libraries' users would lack devDependencies.
  const listed =
    isWithin(folder, "apps") || manifest.imports?.["#libraries"]?.["terrace-source"]
      ? [...all, ...(manifest.engines?.vscode ? ["vscode"] : [])]
      : Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const aliases = new Map(
    Object.entries(manifest.imports ?? {}).map(([name, to]) => [name, posix.join(folder, to["terrace-source"] ?? to)]),
  );
  for (const file of new Set([...sourcesIn(`${folder}/src`), ...aliases.values()])) {
    for (const { specifier, line } of importsIn(file)) {
      const reason = objection(file, specifier, { folder, listed, aliases });
      if (reason) yield `${file}:${line}: "${specifier}": ${reason}`;
    }
    for (const { name, line } of isWithin(file, "packages/project") ? globalsIn(file) : []) {
      yield `${file}:${line}: ${name}: a project gets its folder, environment and listeners as arguments`;
    }
  }
}

process.chdir(process.argv[2] ?? join(import.meta.dirname, ".."));
const folders = ["packages", "apps"]
  .filter(existsSync)
  .flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}`))
  .filter((folder) => existsSync(`${folder}/package.json`));
const faults = folders.flatMap((folder) => [...faultsIn(folder)]);

console.log(faults.length > 0 ? faults.join("\n") : `The ${folders.length} packages keep to their layers.`);
process.exitCode = faults.length > 0 ? 1 : 0;
