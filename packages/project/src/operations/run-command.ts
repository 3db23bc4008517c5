import type { Readable } from "node:stream";
import type { Environment } from "@terrace/engine";
import { codeOf } from "@terrace/system";
import { startPiped } from "@terrace/system/internal";
import type { Session } from "../call/session.ts";

const LONGEST_LINE = 1 << 16;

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
    const shell = process.platform === "win32" ? ["cmd", "/C"] : ["/bin/sh", "-c"];
    const [program, ...words] = interpreter?.length ? interpreter : shell;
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
        environment: { ...session.surroundings.environment, ...Object.fromEntries(environment) },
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
