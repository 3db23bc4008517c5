// Types into a module through `terrace lsp`, and times each keystroke's diagnostics beside a warm `terraform validate`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const USAGE =
  "usage: pnpm bench:editor DIR   (a copy of terraform-aws-modules' vpc; needs a build and scripts/reference)";
const EDITS = 1000;
const TARGET = 1 / 5;
const CLI = join(import.meta.dirname, "../apps/cli");
const TERRACE = join(CLI, "bin/terrace.js");
const { createMessageConnection } = createRequire(join(CLI, "package.json"))("vscode-languageserver/node");

/** In the server: answers any message with its memory, after a full collection. */
const METER = 'data:text/javascript,process.on("message", () => { gc(); process.send(process.memoryUsage()); })';

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
const row = (label, ...cells) => console.log(label.padEnd(44) + cells.map((cell) => cell.padStart(14)).join(""));
const ms = (time) => `${time.toFixed(0)} ms`;

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function warmTime(cwd, program, ...args) {
  const times = [];
  for (let run = 0; run < 6; run++) times.push(await timed(() => execFileSync(program, args, { cwd })));
  return quantile(times.slice(1), 0.5);
}

async function openEditor(folder, text) {
  const server = spawn(process.execPath, ["--expose-gc", "--import", METER, TERRACE, "lsp"], {
    stdio: ["pipe", "pipe", "inherit", "ipc"],
  });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uri = pathToFileURL(join(folder, "main.tf")).href;
  let version = 0;
  let onDiagnostics;
  connection.onNotification("textDocument/publishDiagnostics", (published) => {
    if (published.uri === uri && published.version === version) onDiagnostics(published.diagnostics);
  });
  connection.listen();
  await connection.sendRequest("initialize", { rootUri: pathToFileURL(folder).href, capabilities: {} });
  const send = (method, params, awaited) =>
    new Promise((resolve) => {
      onDiagnostics = (all) => (!awaited || all.some(({ message }) => message.includes(awaited))) && resolve();
      connection.sendNotification(`textDocument/${method}`, params);
    });
  await send("didOpen", { textDocument: { uri, version, languageId: "terraform", text } });
  return {
    /** Resolves at the next diagnostics, or with `awaited` at the first that hold those words. */
    replace(start, end, text, awaited) {
      const contentChanges = [{ range: { start, end }, text }];
      return send("didChange", { textDocument: { uri, version: ++version }, contentChanges }, awaited);
    },
    ask: (method, params) => connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params }),
    memory: async () => server.send("") && (await once(server, "message"))[0],
    close: () => connection.sendNotification("exit").then(() => once(server, "exit")),
  };
}

async function measure(folder) {
  execFileSync(process.execPath, [TERRACE, "init", "-backend=false"], { cwd: folder });
  const terraform = await warmTime(folder, "terraform", "validate");
  const terrace = await warmTime(folder, process.execPath, TERRACE, "validate");
  const text = readFileSync(join(folder, "main.tf"), "utf8");
  const editor = await openEditor(folder, text);

  // A line of the VPC's block is typed again and again, each time with a new value for the provider to check.
  const line = text.split("\n").findIndex((one) => /^\s*instance_tenancy\s*=/.test(one));
  const at = (character) => ({ line, character });
  const [times, withProvider, heaps] = [[], [], []];
  for (let round = 0; times.length < EDITS; round++) {
    const typed = [...`instance_tenancy = join("-", ["a${round}", terraform.workspace])`];
    await editor.replace(at(0), at(999), "");
    for (const [column, character] of typed.entries()) {
      const objection = column === typed.length - 1 ? `a${round}-default` : undefined;
      times.push(await timed(() => editor.replace(at(column), at(column), character, objection)));
      if (objection) withProvider.push(times.at(-1));
      if (times.length % 250 === 0 || times.length === 100) heaps.push([times.length, await editor.memory()]);
    }
  }
  await editor.replace(at(0), at(0), " ");
  const screen = { start: { line: 0, character: 0 }, end: { line: 60, character: 0 } };
  const hints = await timed(() => editor.ask("inlayHint", { range: screen }));
  await editor.close();

  row("", "time", "of Terraform");
  const rows = {
    "terraform validate, warm": terraform,
    "terrace validate, warm": terrace,
    "keystroke to diagnostics, median": quantile(times, 0.5),
    "keystroke to diagnostics, 95th percentile": quantile(times, 0.95),
    "those that the provider answers, median": quantile(withProvider, 0.5),
    "a screen of inlay hints after an edit": hints,
  };
  for (const [label, time] of Object.entries(rows)) row(label, ms(time), (time / terraform).toFixed(3));
  console.log();
  row("the server's memory", "heap", "resident");
  for (const [edits, { heapUsed, rss }] of heaps)
    row(`after ${edits} edits`, ...[heapUsed, rss].map((bytes) => `${(bytes / 1e6).toFixed(1)} MB`));
  const ratio = quantile(times, 0.5) / terrace;
  console.log(`\nA keystroke takes ${ratio.toFixed(3)} of terrace validate. The target is at most ${TARGET}.`);
  return ratio <= TARGET;
}

if (process.argv.length !== 3) {
  console.error(USAGE);
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), "terrace-editor-"));
try {
  cpSync(process.argv[2], scratch, { recursive: true });
  process.exitCode = (await measure(scratch)) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
