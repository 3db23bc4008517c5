import type { Range } from "@terrace/diagnostics";
import { endOfLine } from "../characters.ts";
import { parseExpression } from "../parse.ts";
import type { Splice } from "../splice.ts";

export const startOfLine = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;

export const lineEndingOf = (text: string): string => (text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n");

export const marginAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(startOfLine(text, offset), offset))?.[0] ?? "";

export const beginsLine = (text: string, offset: number): boolean =>
  /^\ufeff?[ \t]*$/.test(text.slice(startOfLine(text, offset), offset));

/** A comma, comments and blanks, up to where code or the next line begins. */
const TRAILER = /(?:[ \t]|\/\*.*?\*\/)*,?(?:[ \t]|\/\*.*?\*\/)*(?:(?:#|\/\/)[^\n]*)?(\r?\n|$)?/sy;

/** What follows an item and belongs to it. */
export function trailerOf({ file, end }: Range): { end: number; endsLine: boolean } {
  TRAILER.lastIndex = end;
  const [whole = "", ending] = TRAILER.exec(file.text) ?? [];
  return { end: end + whole.length, endsLine: ending !== undefined };
}

/** Takes out an item with its comma, and its lines if it has them to itself. */
export function removal(item: Range): Splice {
  const { text } = item.file;
  const { end, endsLine } = trailerOf(item);
  if (!endsLine) return { start: item.start, end, text: "" };
  if (beginsLine(text, item.start)) return { start: item.start - marginAt(text, item.start).length, end, text: "" };
  let { start } = item;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  const lineEnd = endOfLine(text, end - 1);
  return { start, end: text[lineEnd - 1] === "\r" ? lineEnd - 1 : lineEnd, text: "" };
}

/** A margin one level further in. */
export const deeper = (margin: string): string => margin + (margin.startsWith("\t") ? "\t" : "  ");

/** Where an item begins, with the comments on the lines straight above it. */
export function startOfComments({ file: { text }, start }: Range, comments: readonly Range[]): number {
  let first = start;
  for (let at = comments.findLastIndex(({ end }) => end <= start); at >= 0; at--) {
    const comment = comments[at] as Range;
    if (!/^[ \t]*(\r?\n)?[ \t]*$/.test(text.slice(comment.end, first)) || !beginsLine(text, comment.start)) break;
    first = comment.start;
  }
  return first;
}

/** Whether nothing may follow an expression on its last line, as that closes a heredoc. */
export const endsInHeredoc = (source: string): boolean =>
  source.includes("<<") && parseExpression(`(${source})`, "").diagnostics.length > 0;

/**
 * Gives the later lines of a text another margin, and all of them a file's line ending. A text that may hold a heredoc
 * stays as it is, as both are part of that value.
 */
export function refitted(text: string, from: string, to: string, ending: string): string {
  if (/<<-?\S+\r?\n/.test(text)) return text;
  const moved = (line: string): string => (line !== "" && line.startsWith(from) ? to + line.slice(from.length) : line);
  return text
    .split(/\r?\n/)
    .map((line, at) => (at === 0 ? line : moved(line)))
    .join(ending);
}
