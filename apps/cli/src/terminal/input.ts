import { flush, isTerminal, write } from "./output.ts";

let unread = "";
let ended = false;

/** Waits for more of standard input, for its end, or for the signal. */
function readMore(signal: AbortSignal | undefined): Promise<void> {
  const { stdin } = process;
  if (stdin.readableEnded) ended = true;
  if (ended) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = (): void => {
      stdin.off("data", take).off("end", end).off("error", end).pause();
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const take = (text: string): void => {
      unread += text;
      finish();
    };
    const end = (): void => {
      ended = true;
      finish();
    };
    stdin.setEncoding("utf8").on("data", take).on("end", end).on("error", end).resume();
    signal?.addEventListener("abort", finish);
  });
}

/** The next line of standard input. Undefined at its end, or once the signal is aborted. */
export async function readLine(signal?: AbortSignal): Promise<string | undefined> {
  flush();
  while (!unread.includes("\n") && !ended && !signal?.aborted) await readMore(signal);
  if (signal?.aborted || (ended && unread === "")) return undefined;
  const end = unread.includes("\n") ? unread.indexOf("\n") : unread.length;
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return line.replace(/\r$/, "");
}

/** Reads a line from a terminal without showing it. */
async function readHiddenLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
  const { createInterface } = await import("node:readline");
  const lines = createInterface({ input: process.stdin, terminal: true, historySize: 0, signal });
  // Only now is the echo off.
  write("stdout", prompt);
  flush();
  return new Promise((resolve) => {
    lines.on("line", (line) => {
      resolve(line);
      lines.close();
    });
    lines.on("SIGINT", () => process.kill(process.pid, "SIGINT")).on("close", () => resolve(undefined));
  });
}

/** Prints a question and reads the answer. Undefined if none can come. */
export async function ask(question: string, signal: AbortSignal, secret = false): Promise<string | undefined> {
  const prompt = `${question}\n\n  Enter a value: `;
  const hidden = secret && isTerminal("stdin");
  if (!hidden) write("stdout", prompt);
  const answer = await (hidden ? readHiddenLine(prompt, signal) : readLine(signal));
  write("stdout", "\n");
  return answer;
}
