import type { Range } from "@terrace/diagnostics";
import { endOfLine } from "../characters.ts";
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
