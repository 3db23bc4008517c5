import { createInterface } from "node:readline";
import { EntryLines } from "./entries.ts";
import { addToHistory, HISTORY_SIZE, readHistory } from "./history.ts";
import { flush, write } from "./output.ts";
import { TypeAhead } from "./type-ahead.ts";

/** Gives the ways to end the last word of a line, and that word. */
export type Completer = (line: string) => Promise<{ candidates: string[]; word: string }>;

/** The console's entries from a terminal, with history and completion. */
export async function* typedEntries(complete: Completer, signal: AbortSignal): AsyncGenerator<string> {
  const keys = new TypeAhead();
  const terminal = createInterface({
    input: keys,
    output: process.stdout,
    completer: (line: string, done: (error: null, result: [string[], string]) => void) =>
      void complete(line).then(
        ({ candidates, word }) => done(null, [candidates, word]),
        () => done(null, [[], line]),
      ),
    history: readHistory(),
    historySize: HISTORY_SIZE,
    signal,
  });
  let pending = new EntryLines();
  let closed = false;
  const prompt = (): void => {
    flush();
    terminal.setPrompt(pending.lines.length > 0 ? ". " : "> ");
    if (!closed) terminal.prompt();
  };
  terminal.on("line", () => keys.hold());
  terminal.on("close", () => {
    closed = true;
  });
  terminal.on("SIGINT", () => {
    if (terminal.line === "" && pending.lines.length === 0) return terminal.close();
    pending = new EntryLines();
    terminal.write(null, { ctrl: true, name: "e" });
    terminal.write(null, { ctrl: true, name: "u" });
    prompt();
  });
  try {
    prompt();
    for await (const line of terminal) {
      const entry = pending.add(line);
      if (entry === "exit") return;
      if (entry !== undefined) {
        const { lines } = pending;
        pending = new EntryLines();
        // As in a shell, a space in front keeps a secret off the disk.
        if (entry !== "" && !lines[0]?.startsWith(" ")) addToHistory(lines);
        if (entry !== "") yield entry;
      }
      prompt();
      keys.release();
    }
    write("stdout", "\n");
  } finally {
    terminal.close();
    keys.close();
  }
}
