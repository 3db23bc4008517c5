import { endOfLine } from "./characters.ts";
import { endOfComment } from "./scanner.ts";
import { heredocClosing, heredocOpening } from "./templates.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/**
 * Finds the end of a broken argument or block that begins at `start` and failed at `failure`: the first line end
 * outside its brackets, or the brace that closes the block around it.
 */
export function endOfBrokenItem(text: string, start: number, failure: number): number {
  const awaited: string[] = [];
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
      if (awaited.length === 0 && at >= failure) return at;
    } else if (character === '"') awaited.push('"');
    else if (CLOSERS[character]) awaited.push(CLOSERS[character]);
    else if (character === "}") {
      while (awaited.length > 0 && awaited.at(-1) !== "}") awaited.pop();
      if (!awaited.pop() && at >= failure) return at;
    } else if (character === awaited.at(-1)) awaited.pop();
    else if (character === "#" || (character === "/" && (text[at + 1] === "/" || at < lastCommentEnd))) {
      at = Math.max(at, endOfComment(text, at) - 1);
    } else if (text.startsWith("<<", at)) at = endOfHeredoc(text, at + 2) - 1;
  }
  return text.length;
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
