import { parseExpression } from "@terrace/parser";
import { readLine } from "./input.ts";

/** Whether more lines could complete the text: it fails to parse, and a bracket or a heredoc is still open. */
function isUnfinished(text: string): boolean {
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"|#.*|\/\/.*/g, "");
  const count = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  const heredoc = [...bare.matchAll(/<<-?(\w+)$/gm)].at(-1);
  const inHeredoc = heredoc && !new RegExp(`^\\s*${heredoc[1]}$`, "m").test(bare.slice(heredoc.index));
  if (!inHeredoc && count(/[([{]/g) <= count(/[)\]}]/g)) return false;
  return parseExpression(`${text}\n`, "").diagnostics.length > 0;
}

/** The lines of one console entry. */
export class EntryLines {
  readonly lines: string[] = [];

  /** Gives the entry once it is whole. */
  add(line: string): string | undefined {
    this.lines.push(line);
    const text = this.lines.join("\n").trim();
    if (isUnfinished(text)) return undefined;
    // A heredoc needs the ending of its last line.
    return this.lines.length > 1 ? `${text}\n` : text;
  }
}

/** The console's entries from a pipe, until `exit` or the last line. */
export async function* pipedEntries(signal: AbortSignal): AsyncGenerator<string> {
  let pending = new EntryLines();
  for (let line = await readLine(signal); line !== undefined; line = await readLine(signal)) {
    const entry = pending.add(line);
    if (entry === "exit") return;
    if (entry === undefined) continue;
    pending = new EntryLines();
    if (entry !== "") yield entry;
  }
  if (pending.lines.length > 0) yield pending.lines.join("\n");
}
