import { parseExpression } from "@terrace/parser";
import { readLine } from "./input.ts";
import { flush } from "./output.ts";

/** Whether more lines could complete the text: it fails to parse, and a bracket or a heredoc is still open. */
function isUnfinished(text: string): boolean {
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"|#.*|\/\/.*/g, "");
  const count = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  const heredoc = [...bare.matchAll(/<<-?(\w+)$/gm)].at(-1);
  const inHeredoc = heredoc && !new RegExp(`^\\s*${heredoc[1]}$`, "m").test(bare.slice(heredoc.index));
  if (!inHeredoc && count(/[([{]/g) <= count(/[)\]}]/g)) return false;
  return parseExpression(`${text}\n`, "").diagnostics.length > 0;
}

/** Joins lines into the console's entries, until `exit` or the last line. */
async function* entries(next: (continued: boolean) => Promise<string | undefined>): AsyncGenerator<string> {
  let lines: string[] = [];
  for (let line = await next(false); line !== undefined; line = await next(lines.length > 0)) {
    lines.push(line);
    const text = lines.join("\n").trim();
    if (text === "exit") return;
    if (isUnfinished(text)) continue;
    if (text !== "") yield lines.length > 1 ? `${text}\n` : text;
    lines = [];
  }
  if (lines.length > 0) yield lines.join("\n");
}

export const pipedEntries = (signal: AbortSignal): AsyncGenerator<string> => entries(() => readLine(signal));

/** Entries from a terminal, with history and completion. */
export async function* typedEntries(names: () => readonly string[], signal: AbortSignal): AsyncGenerator<string> {
  const { createInterface } = await import("node:readline");
  const completer = (line: string): [string[], string] => {
    const start = /[\w.:-]*$/.exec(line)?.[0] ?? "";
    return [names().filter((name) => name.startsWith(start)), start];
  };
  const terminal = createInterface({
    input: process.stdin,
    output: process.stdout,
    completer,
    historySize: 1000,
    signal,
  });
  const lines = terminal[Symbol.asyncIterator]();
  try {
    yield* entries(async (continued) => {
      flush();
      terminal.setPrompt(continued ? "  " : "> ");
      terminal.prompt();
      return (await lines.next()).value;
    });
  } finally {
    terminal.close();
  }
}
