import type { ChildProcessByStdio } from "node:child_process";
import { existsSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import type { Surroundings } from "./surroundings.ts";

/** How much of the end of a stream is kept, in characters. */
const KEPT_OUTPUT = 1 << 16;

/** How to start a program. It is looked for on the `PATH` of `environment`, and inherits nothing else. */
export interface StartOptions extends Surroundings {
  /** Sends the program SIGTERM, and stops reading from it. */
  readonly signal?: AbortSignal | undefined;
  /** Gives it a pipe as standard input. Otherwise it has none. */
  readonly takesInput?: boolean | undefined;
  /** Lets it ask the user: it reads our own standard input, and its standard error also goes to ours. */
  readonly asksUser?: boolean | undefined;
  /** Puts it in a process group of its own, which a terminal's Ctrl-C does not reach. */
  readonly detached?: boolean | undefined;
  /**
   * On Linux, makes it ignore the signal of a lost terminal, as `nohup` does. A program that cannot be started then ends
   * with the status 126 or 127.
   */
  readonly outlivesTerminal?: boolean | undefined;
  /** On Windows, passes the arguments without quoting them, as `cmd /C` needs. */
  readonly windowsVerbatimArguments?: boolean | undefined;
}

/** How a program ended: with a status, or by a signal. The other is null. */
export interface Ending {
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** A program that is running. Its standard output must be read, or it may block. */
export interface Started {
  readonly child: ChildProcessByStdio<Writable | null, Readable, Readable>;
  /** Resolves once it has exited and its output has ended. Rejects with Node's error if it could not be started. */
  readonly ended: Promise<Ending>;
  /** The last 65,536 characters that it has written to standard error. */
  stderr(): string;
}

/** A program that has ended, with the last 65,536 characters of each of its streams. */
export interface Finished extends Ending {
  readonly stdout: string;
  readonly stderr: string;
}

function keepEndOf(stream: Readable): () => string {
  const decoder = new TextDecoder();
  let text = "";
  stream.on("data", (piece: Buffer | string) => {
    text += typeof piece === "string" ? piece : decoder.decode(piece, { stream: true });
    if (text.length > 2 * KEPT_OUTPUT) text = text.slice(-KEPT_OUTPUT);
  });
  return () => text.slice(-KEPT_OUTPUT);
}

const NOHUP = "/usr/bin/nohup";

/** Node gives a child the default for every signal, whatever its own process ignores. */
export function commandLine(
  program: string,
  args: readonly string[],
  { outlivesTerminal }: StartOptions,
): [string, readonly string[]] {
  const isShielded = outlivesTerminal && process.platform === "linux" && existsSync(NOHUP);
  return isShielded ? [NOHUP, ["--", program, ...args]] : [program, args];
}

/**
 * Starts a program, with no shell, for a caller that talks to it or streams its output. Throws the signal's reason if
 * that is aborted already, and Node's error for arguments that no program can take, such as a null character.
 */
export function start(program: string, args: readonly string[], options: StartOptions): Started {
  const { workingDirectory: cwd, environment: env, signal, detached, windowsVerbatimArguments } = options;
  signal?.throwIfAborted();
  const child = process.getBuiltinModule("node:child_process").spawn(...commandLine(program, args, options), {
    cwd,
    env,
    detached,
    windowsVerbatimArguments,
    stdio: [options.takesInput ? "pipe" : options.asksUser ? "inherit" : "ignore", "pipe", "pipe"],
  }) as Started["child"];
  if (options.asksUser) child.stderr.on("data", (piece) => process.stderr.write(piece));
  function stop(): void {
    child.kill();
    // The program's own children may keep the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }
  signal?.addEventListener("abort", stop);
  const ended = new Promise<Ending>((resolve, reject) => {
    child.on("error", reject).on("close", (status, signal) => resolve({ status, signal }));
  }).finally(() => signal?.removeEventListener("abort", stop));
  // The caller may be busy with the output, and wait for the end only afterwards.
  ended.catch(() => {});
  return { child, ended, stderr: keepEndOf(child.stderr) };
}

/**
 * Runs a program to its end. It resolves whatever the status, also after an abort, and rejects only if the program
 * could not be started. `onOutput` is told of each piece of either stream.
 */
export async function run(
  program: string,
  args: readonly string[],
  options: StartOptions & { onOutput?(piece: Buffer): void },
): Promise<Finished> {
  const { child, ended, stderr } = start(program, args, options);
  const stdout = keepEndOf(child.stdout);
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (piece) => options.onOutput?.(piece));
  return { ...(await ended), stdout: stdout(), stderr: stderr() };
}
