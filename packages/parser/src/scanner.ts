import { limits, type Range, type SourceFile } from "@terrace/diagnostics";
import {
  BYTE_ORDER_MARK,
  DOT,
  endOfLine,
  endOfName,
  HASH,
  isDigit,
  LINE_FEED,
  MINUS,
  PLUS,
  RETURN,
  SLASH,
  SPACE,
  STAR,
  TAB,
} from "./characters.ts";
import { SyntaxFailure, tooDeep } from "./failure.ts";
import type { BinaryOperator } from "./syntax.ts";

export type Token =
  | BinaryOperator
  | ("name" | "number" | "heredoc" | "newline" | "end" | "invalid")
  | ('"' | "(" | ")" | "[" | "]" | "{" | "}" | "~}" | "," | "." | "..." | ":" | "::" | "=" | "=>" | "?" | "!");

/** By character code, the tokens of one character with which no longer token begins. */
const LONE_TOKENS = new Array<Token | undefined>(128).fill(undefined);
for (const token of ['"', "(", ")", "[", "]", "{", "}", ",", "?", "+", "-", "*", "/", "%"] as const)
  LONE_TOKENS[token.charCodeAt(0)] = token;
LONE_TOKENS[LINE_FEED] = "newline";

/**
 * Reads one token at a time. Text inside quotes and heredocs has no tokens: the template parser reads it
 * from `end` on, and calls `resumeAt` when it is back in an expression.
 */
export class Scanner {
  readonly file: SourceFile;
  readonly text: string;
  readonly comments: Range[] = [];
  token: Token = "newline";
  start = 0;
  end = 0;
  /** Where the token before this one ended. */
  previousEnd = 0;
  /** Line ends are tokens in bodies and objects, and blanks in all other brackets. */
  seesNewlines = true;
  depth = 0;
  /** False in the older dialect, where `${` and `%{` are only text. */
  readsSequences = true;

  /** Whether this reads a value that is known to be broken, to keep what it can. See `fail`. */
  readonly salvages: boolean;

  /** With `brokenEnd`, it salvages, and takes the text to end there. */
  constructor(file: SourceFile, brokenEnd?: number) {
    this.file = file;
    this.text = brokenEnd === undefined ? file.text : file.text.slice(0, brokenEnd);
    this.salvages = brokenEnd !== undefined;
    if (this.text.charCodeAt(0) === BYTE_ORDER_MARK) this.end = 1;
  }

  next(): void {
    const { text } = this;
    let at = this.end;
    this.previousEnd = at;
    let code: number;
    for (;;) {
      if (at >= text.length) {
        this.start = this.end = text.length;
        this.token = "end";
        return;
      }
      code = text.charCodeAt(at);
      if (code === SPACE || code === TAB || (code === LINE_FEED && !this.seesNewlines)) at++;
      else if (code === RETURN && !this.seesNewlines && text.charCodeAt(at + 1) === LINE_FEED) at += 2;
      else if (code === HASH || code === SLASH) {
        const end = endOfComment(text, at);
        if (end === at) break;
        this.comments.push(this.range(at, end));
        at = end;
      } else break;
    }
    this.start = at;
    this.end = at + 1;
    this.token = (code < 128 ? LONE_TOKENS[code] : undefined) ?? this.classify(code);
  }

  resumeAt(offset: number): void {
    this.end = offset;
    this.next();
  }

  /** A method, so that the compiler doesn't assume that the token stays the same across `next`. */
  at(token: Token): boolean {
    return this.token === token;
  }

  atKeyword(word: string): boolean {
    return this.token === "name" && this.end - this.start === word.length && this.text.startsWith(word, this.start);
  }

  /** Moves past the token if it is the given one. */
  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  /** Moves past the token and gives its text. */
  take(): string {
    const text = this.text.slice(this.start, this.end);
    this.next();
    return text;
  }

  /** Goes one level deeper, and gives what `leave` needs to come back. */
  enter(seesNewlines: boolean): boolean {
    if (++this.depth > limits.nesting) throw tooDeep(this.range());
    const outer = this.seesNewlines;
    this.seesNewlines = seesNewlines;
    return outer;
  }

  leave(outer: boolean): void {
    this.depth--;
    this.seesNewlines = outer;
  }

  range(start = this.start, end = this.end): Range {
    return { file: this.file, start, end };
  }

  /** A failure at the current token. A character that belongs nowhere is explained instead. */
  unexpected(summary: string, detail: string): SyntaxFailure {
    if (this.token !== "invalid") return new SyntaxFailure(summary, detail, this.range());
    return new SyntaxFailure("Invalid character", adviceFor(this.text.codePointAt(this.start) ?? 0), this.range());
  }

  /** Throws the failure. When salvaging, it skips the rest instead, so that all that is open ends with what it has. */
  fail(failure: SyntaxFailure): void {
    if (!this.salvages) throw failure;
    this.end = this.text.length;
    this.next();
  }

  private classify(code: number): Token {
    const { text, start } = this;
    const nameEnd = endOfName(text, start);
    if (nameEnd > start) {
      this.end = nameEnd;
      return "name";
    }
    if (isDigit(code)) {
      this.end = endOfNumber(text, start);
      return "number";
    }
    switch (text[start]) {
      case "=":
        return this.extend("=") ? "==" : this.extend(">") ? "=>" : "=";
      case ".":
        return this.extend("..") ? "..." : ".";
      case ":":
        return this.extend(":") ? "::" : ":";
      case "!":
        return this.extend("=") ? "!=" : "!";
      case ">":
        return this.extend("=") ? ">=" : ">";
      case "<":
        return this.extend("=") ? "<=" : this.extend("<") ? "heredoc" : "<";
      case "&":
        return this.extend("&") ? "&&" : "invalid";
      case "|":
        return this.extend("|") ? "||" : "invalid";
      case "~":
        return this.extend("}") ? "~}" : "invalid";
      case "\r":
        return this.extend("\n") ? "newline" : "invalid";
      default:
        if ((text.codePointAt(start) ?? 0) > 0xffff) this.end++;
        return "invalid";
    }
  }

  private extend(more: string): boolean {
    if (this.text.charCodeAt(this.end) !== more.charCodeAt(0) || !this.text.startsWith(more, this.end)) return false;
    this.end += more.length;
    return true;
  }
}

/** Where the comment at `start` ends, before any line ending; `start` itself if there is none or it never closes. */
export function endOfComment(text: string, start: number): number {
  const second = text.charCodeAt(start + 1);
  if (text.charCodeAt(start) === HASH || second === SLASH) {
    const end = endOfLine(text, start);
    return end < text.length && text.charCodeAt(end - 1) === RETURN ? end - 1 : end;
  }
  const close = second === STAR ? text.indexOf("*/", start + 2) : -1;
  return close < 0 ? start : close + 2;
}

// Takes all of `1.2.3`, so that it is refused as one bad number, but never a final dot.
function endOfNumber(text: string, start: number): number {
  let end = start + 1;
  for (let at = end; ; ) {
    const code = text.charCodeAt(at++);
    if (code === DOT) continue;
    if (code === 69 || code === 101) {
      const sign = text.charCodeAt(at);
      if (sign === PLUS || sign === MINUS) at++;
      if (!isDigit(text.charCodeAt(at++))) return end;
    } else if (!isDigit(code)) return end;
    end = at;
  }
}

function adviceFor(code: number): string {
  const character = String.fromCodePoint(code);
  if ("'`“”‘’".includes(character)) return 'Strings are written between straight double quotes: "text".';
  if (code === 0) return "The file holds zero bytes, so it may be in UTF-16. Save it as UTF-8.";
  if (character === ";") return "There are no semicolons: put each argument on its own line, and commas between items.";
  if ("&|^~".includes(character)) return "There are no bitwise operators. The logical ones are &&, || and !.";
  if (character === "$") return "${…} belongs inside a string. Elsewhere, write the expression by itself.";
  return `The character U+${code.toString(16).toUpperCase().padStart(4, "0")} can only be used in a string or a comment.`;
}
