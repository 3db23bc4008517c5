// Runs one command of an engine under GNU time and timeout.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** Gives the command's output, times in seconds and peak memory. Throws if it ends late or with another status. */
export function run(engine, directory, args, expectedStatus = 0) {
  const env = { ...process.env, ...engine.env };
  const usageFile = `${directory}.usage`;
  const command = [
    "-q",
    "-f",
    "%U %S %M",
    "-o",
    usageFile,
    "timeout",
    "-s",
    "KILL",
    engine.timeout,
    ...engine.command,
    ...args,
  ];
  const start = performance.now();
  const result = spawnSync("time", command, { cwd: directory, env, encoding: "utf8", maxBuffer: Infinity });
  const wall = (performance.now() - start) / 1000;
  if (result.error) throw new Error(`cannot run GNU time: ${result.error.message}`);
  if (wall >= engine.timeout) throw new Error(`${args[0]} ran past ${engine.timeout} s`);
  if (result.status !== expectedStatus) {
    throw new Error(`${args[0]} exited ${result.status}, not ${expectedStatus}: ${result.stderr.trim().slice(0, 400)}`);
  }
  const [user, system, kilobytes] = readFileSync(usageFile, "utf8").split(" ").map(Number);
  return { stdout: result.stdout, wall, cpu: user + system, rssMiB: kilobytes / 1024 };
}
