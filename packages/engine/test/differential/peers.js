// Runs a step through the real Terraform or OpenTofu. Answers are kept nearly as the program gave them, so that a
// change to the comparison needs no new ones.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";

// These runs are short, so collecting garbage and starting threads would only cost time.
const ENVIRONMENT = { ...process.env, CHECKPOINT_DISABLE: "1", GOGC: "800", GOMAXPROCS: "1" };

/** The program that decides what a step should do. Only OpenTofu has `-exclude`. */
export const referenceFor = ({ flags }) => (flags.some((flag) => flag.startsWith("-exclude")) ? "tofu" : "terraform");

/** Every module is local, so writing the manifest saves an `init`. */
function manifestOf(files) {
  const modules = [{ Key: "", Source: "", Dir: "." }];
  for (const { Key, Dir } of modules) {
    const text = files[posix.join(Dir, "main.tf")] ?? "";
    for (const [, name, source] of text.matchAll(/module "(\w+)" \{\s+source = "(.*)"/g))
      modules.push({ Key: Key ? `${Key}.${name}` : name, Source: source, Dir: posix.join(Dir, source) });
  }
  return JSON.stringify({ Modules: modules });
}

/** Writes texts by their paths below `folder`. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Makes `folder` ready for a plan of the step. */
export const writeStep = (folder, { files, state }) =>
  writeFiles(folder, {
    ...files,
    ".terraform/modules/modules.json": manifestOf(files),
    "terraform.tfstate": JSON.stringify(state, null, 2),
  });

function run(program, folder, ...args) {
  const { error, signal, status, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env: ENVIRONMENT,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error || signal) throw error ?? new Error(`${program} ${args[0]} was ended by ${signal}.`);
  return { failed: status !== 0, stdout, stderr };
}

/** Runs a command that has `-json`. A crash is an error like any other. */
function runForMessages(program, folder, command, ...args) {
  const { failed, stdout, stderr } = run(program, folder, command, "-json", ...args);
  const messages = stdout
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  const diagnostics = messages
    .flatMap(({ diagnostic }) => diagnostic ?? [])
    .map(({ severity, summary, detail }) => ({ severity, summary, detail }));
  if (failed && !diagnostics.some(({ severity }) => severity === "error"))
    diagnostics.push({ severity: "error", summary: "Crash", detail: stderr });
  return { failed, messages, diagnostics };
}

function answerIn(folder, program, { flags }, parts) {
  const planned = runForMessages(program, folder, "plan", "-lock=false", "-out=plan", ...flags);
  const answer = { planDiagnostics: planned.diagnostics };
  if (planned.failed) return answer;
  if (parts.includes("plan")) {
    const { resource_changes, output_changes } = JSON.parse(run(program, folder, "show", "-json", "plan").stdout);
    answer.plan = { resource_changes, output_changes };
  }
  const actions = planned.messages.flatMap(({ type, change }) => (type === "planned_change" ? change.action : []));
  if (parts.includes("order") && (actions.length > 1 || actions.includes("replace"))) {
    const { failed, stdout } = run(program, folder, "graph", "-plan=plan");
    const edges = [...stdout.matchAll(/^\s*"\[root\] (.*)" -> "\[root\] (.*)"$/gm)];
    if (!failed) answer.edges = edges.map((edge) => edge.slice(1).map((node) => node.replaceAll('\\"', '"')));
  }
  if (parts.includes("apply")) {
    const { messages, diagnostics } = runForMessages(program, folder, "apply", "-lock=false", "-backup=-", "plan");
    answer.applyDiagnostics = diagnostics;
    answer.events = messages
      .filter(({ type }) => /^apply_(start|complete|errored)$/.test(type))
      .map(({ type, hook }) => ({ type, address: hook.resource.addr, action: hook.action, id: hook.id_value }));
    answer.state = JSON.parse(readFileSync(join(folder, "terraform.tfstate"), "utf8"));
  }
  return answer;
}

const versions = new Map();

function cacheFileFor(program, { files, state, flags }, parts) {
  if (!versions.has(program))
    versions.set(program, execFileSync(program, ["version"], { env: ENVIRONMENT, encoding: "utf8" }).split("\n")[0]);
  const question = JSON.stringify([versions.get(program), files, state, flags, parts]);
  const hash = createHash("sha256").update(question).digest("hex");
  return join(process.env.DIFFERENTIAL_CACHE, hash.slice(0, 2), `${hash.slice(2, 32)}.json`);
}

/**
 * What `program` does with a step. Each of `parts` costs one command after the plan. The answer comes from the folder
 * that DIFFERENTIAL_CACHE names, if it is there.
 */
export function ask(program, step, parts = ["plan", "order", "apply"]) {
  const file = process.env.DIFFERENTIAL_CACHE && cacheFileFor(program, step, parts);
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "terrace-differential-"));
  try {
    writeStep(folder, step);
    const text = JSON.stringify(answerIn(folder, program, step, parts));
    if (file) {
      // Several runs may share the cache, so none may see half a file.
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(`${file}.${process.pid}`, text);
      renameSync(`${file}.${process.pid}`, file);
    }
    return JSON.parse(text);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
