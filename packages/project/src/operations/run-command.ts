import type { Environment } from "@terrace/engine";
import { codeOf, type Environment as Variables } from "@terrace/system";
import { forwardLines, startPiped } from "@terrace/system/internal";
import type { Session } from "../call/session.ts";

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

/** Runs `local-exec` commands. A failure's message never repeats the command or its output, which may be sensitive. */
export const commandRunner =
  (session: Session, signal: AbortSignal): NonNullable<Environment["runCommand"]> =>
  async ({ command, interpreter, directory, environment }, output) => {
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
