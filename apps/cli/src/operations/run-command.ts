import type { Readable } from "node:stream";
import type { Environment } from "@terrace/engine";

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
  (signal: AbortSignal): NonNullable<Environment["runCommand"]> =>
  async ({ command, interpreter, directory, environment }, output) => {
    const { spawn } = await import("node:child_process");
    const shell = process.platform === "win32" ? ["cmd", "/C"] : ["/bin/sh", "-c"];
    const [program, ...words] = interpreter?.length ? interpreter : shell;
    if (signal.aborted) throw new Error("the run was interrupted");
    if ([command, ...words, ...environment.values()].some((text) => text.includes("\0"))) {
      throw new Error("it holds a null character");
    }
    const child = spawn(program as string, [...words, command], {
      cwd: directory || undefined,
      env: { ...process.env, ...Object.fromEntries(environment) },
      stdio: ["ignore", "pipe", "pipe"],
      windowsVerbatimArguments: !interpreter?.length,
    });
    const stop = (): void => {
      child.kill();
      // The command's own children may keep the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    signal.addEventListener("abort", stop);
    try {
      await new Promise<void>((resolve, reject) => {
        child.on("error", ({ code }: NodeJS.ErrnoException) =>
          reject(new Error(`the interpreter could not be started in the working directory (${code})`)),
        );
        child.on("close", (code, ending) =>
          code === 0 ? resolve() : reject(new Error(ending ? `ended by ${ending}` : `exit status ${code}`)),
        );
        forwardLines(child.stdout, output);
        forwardLines(child.stderr, output);
      });
    } finally {
      signal.removeEventListener("abort", stop);
    }
  };
