import { closeSync, constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { commandLine, type Ending, run, type StartOptions, start } from "./process.ts";
import { temporaryDirectoryOf } from "./surroundings.ts";

/** A program whose standard output and error are to be read. It has `ended` once they have, too. */
export interface Piped {
  readonly outputs: readonly Readable[];
  readonly ended: Promise<Ending>;
}

/** The two ends of a pipe. Node has no call for that, so it is made in the file system and at once removed from there. */
async function newPipe(options: StartOptions): Promise<{ reading: number; writing: number }> {
  const folder = mkdtempSync(join(temporaryDirectoryOf(options), "terrace-"));
  try {
    const path = join(folder, "output");
    await run("/bin/sh", ["-c", 'command -p mkfifo "$0"', path], { workingDirectory: "/", environment: {} });
    return { reading: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writing: openSync(path, "w") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * As `start`, for a user's own command. On Linux its two streams are one real pipe: Node would give it sockets, which a
 * script cannot open as `/dev/stdout`.
 */
export async function startPiped(program: string, args: readonly string[], options: StartOptions): Promise<Piped> {
  if (process.platform !== "linux") {
    const { child, ended } = start(program, args, options);
    return { outputs: [child.stdout, child.stderr], ended };
  }
  const { workingDirectory: cwd, environment: env, signal } = options;
  const { reading, writing } = await newPipe(options);
  const output = new (process.getBuiltinModule("node:net").Socket)({ fd: reading, writable: false });
  try {
    signal?.throwIfAborted();
    const child = process
      .getBuiltinModule("node:child_process")
      .spawn(...commandLine(program, args, options), { cwd, env, stdio: ["ignore", writing, writing] });
    function stop(): void {
      child.kill();
      // The program's own children may keep the pipe open.
      output.destroy();
    }
    signal?.addEventListener("abort", stop);
    const exited = new Promise<Ending>((resolve, reject) => {
      child.on("error", reject).on("exit", (status, signal) => resolve({ status, signal }));
    });
    const drained = new Promise((resolve) => output.on("close", resolve));
    const ended = Promise.all([exited, drained]).then(([ending]) => ending);
    return { outputs: [output], ended: ended.finally(() => signal?.removeEventListener("abort", stop)) };
  } catch (thrown) {
    output.destroy();
    throw thrown;
  } finally {
    closeSync(writing);
  }
}
