import type { SourceFile } from "@terrace/diagnostics";
import { endOfLine } from "./characters.ts";
import { readExpression } from "./expressions.ts";
import { endOfComment, Scanner } from "./scanner.ts";
import type { Expression } from "./syntax.ts";
import { heredocClosing, heredocOpening } from "./templates.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** The start of a line that seems to begin an argument or a block, or to close one. */
const ITEM_LINE = /([ \t]*)(?:(\})|[\w-]+[ \t]*(?:=(?![=>])|[{"]))/y;

/** Where a broken item ends. */
export interface BrokenEnd {
  /** By its brackets. Errors are looked for from here on, so that one fault gives one error. */
  readonly byBrackets: number;
  /** The same, or if its brackets do not match, the end of the last line that is indented as a part of it. */
  readonly byLayout: number;
}

/**
 * Finds the end of a broken argument or block that begins at `start` and failed at `failure`: the first line end
 * outside its brackets, or the brace that closes the block around it.
 */
export function endOfBrokenItem(text: string, start: number, failure: number): BrokenEnd {
  const awaited: string[] = [];
  const margin = start - text.lastIndexOf("\n", start) - 1;
  let outdent: number | undefined;
  let matches = true;
  const endingAt = (at: number): BrokenEnd => ({ byBrackets: at, byLayout: matches ? at : (outdent ?? at) });
  const lastCommentEnd = text.lastIndexOf("*/");
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (awaited.at(-1) === '"') {
      if (character === "\n") at--;
      if (character === '"' || character === "\n") awaited.pop();
      else if (character === "\\" && text[at + 1] !== "\n") at++;
      else if (character === "$" || character === "%") {
        if (text.startsWith(`${character}{`, at + 1)) at += 2;
        else if (text[at + 1] === "{") {
          awaited.push("}");
          at++;
        }
      }
    } else if (character === "\n") {
      if (awaited.length === 0 && at >= failure) return endingAt(at);
      ITEM_LINE.lastIndex = at + 1;
      const [line, indent = "", brace] = ITEM_LINE.exec(text) ?? [];
      if (line && indent.length < margin + (brace ? 0 : 1)) {
        outdent ??= at;
        if (brace) matches = false;
      }
    } else if (character === '"') awaited.push('"');
    else if (CLOSERS[character]) awaited.push(CLOSERS[character]);
    else if (character === "}") {
      for (; awaited.length > 0 && awaited.at(-1) !== "}"; matches = false) awaited.pop();
      if (!awaited.pop() && at >= failure) return endingAt(at);
    } else if (character === awaited.at(-1)) awaited.pop();
    else if (character === "#" || (character === "/" && (text[at + 1] === "/" || at < lastCommentEnd))) {
      at = Math.max(at, endOfComment(text, at) - 1);
    } else if (text.startsWith("<<", at)) at = endOfHeredoc(text, at + 2) - 1;
  }
  if (awaited.length > 0) matches = false;
  return endingAt(text.length);
}

/** What can be read of the broken value between two offsets. */
export function salvageValue(file: SourceFile, start: number, end: number, depth: number): Expression {
  const scanner = new Scanner(file, file.text[end - 1] === "\r" ? end - 1 : end);
  scanner.depth = depth;
  scanner.resumeAt(start);
  return readExpression(scanner);
}

function endOfHeredoc(text: string, offset: number): number {
  const opening = heredocOpening(text, offset);
  if (!opening) return offset;
  for (let line = opening.firstLine; line < text.length; line = endOfLine(text, line) + 1) {
    const end = heredocClosing(text, line, opening.marker);
    if (end !== undefined) return end;
  }
  return text.length;
}
