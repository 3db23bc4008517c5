import type { SourceFile } from "@terrace/diagnostics";
import { BACKSLASH, DOLLAR, LINE_FEED, OPEN_BRACE, PERCENT, QUOTE, TILDE } from "../characters.ts";
import { Scanner, type Token } from "../scanner.ts";
import { heredocClosing, heredocOpening } from "../templates.ts";

/** A token, a comment, the start `${` or the end `}$` of a template sequence, or the keyword `in`. */
export type Edge = Token | "comment" | "${" | "}$" | "in";

/** Text that formatting never splits. Literal template text is joined to what is around it, as in `}-text-${`. */
export interface Word {
  readonly start: number;
  readonly end: number;
  /** What it begins with and what it ends with, which differ only in templates. */
  readonly left: Edge;
  readonly right: Edge;
  /** How many blanks belong before it. */
  blanks: number;
}

/** The template that an open brace belongs to: a quoted string, or the heredoc with this marker. */
type Enclosure = "quotes" | { readonly marker: string };

/** Where literal text stops: after the opening of a sequence, or after the template's end. */
function endOfLiteral(text: string, from: number, enclosure: Enclosure): { end: number; closed: boolean } {
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (typeof enclosure === "object") {
      const end = text.charCodeAt(at - 1) === LINE_FEED ? heredocClosing(text, at, enclosure.marker) : undefined;
      if (end !== undefined) return { end, closed: true };
    } else if (code === QUOTE) return { end: at + 1, closed: true };
    else if (code === BACKSLASH) at++;
    if (code !== DOLLAR && code !== PERCENT) continue;
    const next = text.charCodeAt(at + 1);
    if (next === OPEN_BRACE) return { end: at + (text.charCodeAt(at + 2) === TILDE ? 3 : 2), closed: false };
    if (next === code && text.charCodeAt(at + 2) === OPEN_BRACE) at += 2;
  }
  return { end: text.length, closed: true };
}

/** The lines that `forEachLine` visits. */
export function linesOf(file: SourceFile): Word[][] {
  const lines: Word[][] = [];
  forEachLine(file, (line) => lines.push(line));
  return lines;
}

/** Visits the words of a file that has no syntax errors, line by line. Each line's last word is its ending, or "end". */
export function forEachLine(file: SourceFile, visit: (line: Word[]) => void): void {
  const scanner = new Scanner(file);
  const { text, comments } = scanner;
  const braces: (Enclosure | undefined)[] = [];
  let line: Word[] = [];
  let commentsTaken = 0;
  do {
    scanner.next();
    for (; commentsTaken < comments.length; commentsTaken++) {
      const { start, end } = comments[commentsTaken] ?? scanner;
      line.push({ start, end, left: "comment", right: "comment", blanks: 0 });
    }
    const { start, token } = scanner;
    let left: Edge = token === "name" && scanner.atKeyword("in") ? "in" : token;
    let right: Edge = left;
    let enclosure: Enclosure | undefined;
    if (token === "{") braces.push(undefined);
    else if (token === '"') enclosure = "quotes";
    else if (token === "heredoc") enclosure = heredocOpening(text, scanner.end);
    else if (token === "}" || token === "~}") {
      enclosure = braces.pop();
      if (enclosure) left = "}$";
    }
    if (enclosure) {
      const { end, closed } = endOfLiteral(text, scanner.end, enclosure);
      if (!closed) braces.push(enclosure);
      right = closed ? '"' : "${";
      scanner.end = end;
    }
    line.push({ start, end: scanner.end, left, right, blanks: 0 });
    if (token === "newline") {
      visit(line);
      line = [];
    }
  } while (!scanner.at("end"));
  visit(line);
}
