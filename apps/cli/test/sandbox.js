import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const BIN = fileURLToPath(new URL("../bin/terrace.js", import.meta.url));

/** A directory of files in which to run the built command. It is removed when the test ends. */
export function sandbox(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  const path = (name) => join(directory, name);

  function write(more) {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
    }
  }

  /** `line` is split at spaces. `until` resolves once the output has some text, and rejects if it never will. */
  function start(line, { input = "", env } = {}) {
    const child = spawn(process.execPath, [BIN, ...line.split(" ")], {
      cwd: directory,
      env: { PATH: process.env.PATH, HOME: directory, ...env },
    });
    onTestFinished(() => child.kill("SIGKILL"));
    if (input !== null) child.stdin.on("error", () => {}).end(input);
    const seen = { stdout: "", stderr: "", text: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (part) => {
        seen[stream] += part;
        seen.text += part;
      });
    }
    const done = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...seen })));
    const until = (words) =>
      new Promise((resolve, reject) => {
        const look = () => seen.text.includes(words) && resolve();
        look();
        child.stdout.on("data", look);
        done.then(() => reject(new Error(`never printed "${words}":\n${seen.text}`)));
      });
    return { child, done, until };
  }

  write(files);
  return {
    path,
    write,
    start,
    run: (line, options) => start(line, options).done,
    has: (name) => existsSync(path(name)),
    read: (name) => readFileSync(path(name), "utf8"),
  };
}
