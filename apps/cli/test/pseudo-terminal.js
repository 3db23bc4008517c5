import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";

const BIN = fileURLToPath(new URL("../bin/terrace.js", import.meta.url));

/** util-linux's `script` gives a command a terminal, and needs no native module. */
export const lacksTerminal =
  process.env.CI !== "true" && !String(spawnSync("script", ["--version"]).stdout).includes("util-linux");

/** What a terminal of endless size shows after this output. */
function screenOf(output) {
  const rows = [""];
  let [row, column] = [0, 0];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it reads
  for (const [token, amount, command] of output.matchAll(/\x1b\[\??([\d;]*)([A-Za-z])|./gs)) {
    if (token === "\r") column = 0;
    else if (token === "\n") rows[++row] ??= "";
    else if (command === "A") row -= Number(amount || 1);
    else if (command === "G") column = Number(amount || 1) - 1;
    else if (command === "J") rows.splice(row, rows.length, rows[row].slice(0, column));
    else if (!command) rows[row] = rows[row].slice(0, column).padEnd(column) + token + rows[row].slice(++column);
  }
  return rows
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}

/** Runs the built command on a terminal, in a sandbox. `line` is read by a shell. */
export function onTerminal(box, line, { columns = 100, env } = {}) {
  const command = `stty cols ${columns} rows 24; exec "$NODE" "$TERRACE" ${line}`;
  const child = spawn("script", ["-qefc", command, "/dev/null"], {
    cwd: box.path("."),
    env: {
      PATH: process.env.PATH,
      HOME: box.path("."),
      SHELL: "/bin/sh",
      TERM: "xterm",
      NODE: process.execPath,
      TERRACE: BIN,
      ...env,
    },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (part) => {
    output += part;
  });
  const done = new Promise((resolve) =>
    child.on("close", (code) =>
      resolve({ code, output, text: stripVTControlCharacters(output), screen: screenOf(output) }),
    ),
  );
  /** Resolves with the screen once it matches, and rejects if it never will. */
  const until = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const screen = screenOf(output);
        if (!pattern.test(screen)) return;
        child.stdout.off("data", look);
        resolve(screen);
      };
      child.stdout.on("data", look);
      look();
      done.then(({ screen }) => reject(new Error(`never showed ${pattern}:\n${screen}`)));
    });
  return { done, until, type: (keys) => child.stdin.write(keys) };
}
