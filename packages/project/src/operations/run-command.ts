import type { Readable } from "node:stream";
import type { Environment } from "@terrace/engine";
import { codeOf, type Environment as Variables } from "@terrace/system";
import { startPiped } from "@terrace/system/internal";
import type { Session } from "../call/session.ts";

const LONGEST_LINE = 1 << 16;
const IS_WINDOWS = process.platform === "win32";

/** What runs a command that names no interpreter. */
export const SHELL = IS_WINDOWS ? ["cmd", "/C"] : ["/bin/sh", "-c"];

/** On Windows `Path` and `PATH` are one variable, and a program must not be given both. */
function withVariables(inherited: Variables, given: ReadonlyMap<string, string>): Variables {
  const replaced = new Set(IS_WINDOWS ? Array.from(given.keys(), (name) => name.toUpperCase()) : []);
  return Object.fromEntries([
    ...Object.entries(inherited).filter(([name]) => !replaced.has(name.toUpperCase())),
    ...given,
  ]);
}

function forwardLines(stream: Readable, output: (line: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const lines = (partial + text).split("\n");
    partial = (lines.at(-1) as string).length > LONGEST_LINE ? "" : (lines.pop() as string);
    for (const line of lines) output(line.replace(/\r$/, ""));
  });
  stream.on("end", () => partial !== "" && output(partial));
}

/** Runs `local-exec` commands. A failure's message never repeats the command or its output, which may be sensitive. */
export const commandRunner =
  (session: Session, given?: AbortSignal): NonNullable<Environment["runCommand"]> =>
  async ({ command, interpreter, directory, environment }, output) => {
    const signal = given ?? session.interrupts.signal;
    const [program, ...words] = interpreter?.length ? interpreter : SHELL;
    if (signal.aborted) throw new Error("the run was interrupted");
    if ([command, ...words, ...environment.values()].some((text) => text.includes("\0"))) {
      throw new Error("it holds a null character");
    }
    const notStarted = (thrown: unknown): never => {
      throw new Error(`the interpreter could not be started in the working directory (${codeOf(thrown)})`);
    };
    async function run() {
      const { outputs, ended } = await startPiped(program as string, [...words, command], {
        workingDirectory: directory ? session.onDisk(directory) : session.surroundings.workingDirectory,
        environment: withVariables(session.surroundings.environment, environment),
        signal,
        outlivesTerminal: true,
        windowsVerbatimArguments: !interpreter?.length,
      });
      for (const stream of outputs) forwardLines(stream, output);
      return ended;
    }
    const ending = await run().catch(notStarted);
    if (ending.status !== 0)
      throw new Error(ending.signal ? `ended by ${ending.signal}` : `exit status ${ending.status}`);
  };
