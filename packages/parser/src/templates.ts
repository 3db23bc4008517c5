import {
  BACKSLASH,
  DOLLAR,
  endOfLine,
  endOfName,
  LINE_FEED,
  MINUS,
  OPEN_BRACE,
  PERCENT,
  QUOTE,
  RETURN,
  TILDE,
} from "./characters.ts";
import { SyntaxFailure } from "./failure.ts";
import type { Scanner } from "./scanner.ts";
import type { Expression, Loop } from "./syntax.ts";
import { assemble, leadingWhitespace, type Piece, removeIndentation, trimEnd } from "./template-pieces.ts";

/** How to read what stands between `${` or `%{` and `}`. Expressions hold templates in turn, so their reader hands this in. */
export interface Embedded {
  readExpression(scanner: Scanner): Expression;
  readLoop(scanner: Scanner, summary: string): Loop;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

/** Reads a string whose opening quote is the current token. */
export function readQuoted(scanner: Scanner, embedded: Embedded): Expression {
  const { file, text, start } = scanner;
  const stop = endOfPlainText(text, start + 1);
  if (text.charCodeAt(stop) === QUOTE) {
    scanner.resumeAt(stop + 1);
    return { kind: "literal", file, start, end: stop + 1, value: text.slice(start + 1, stop) };
  }
  const reader = new TemplateReader(scanner, embedded, start + 1);
  while (text.charCodeAt(reader.at) !== QUOTE) {
    if (reader.at >= text.length) {
      const quote = scanner.range(start, start + 1);
      scanner.fail(new SyntaxFailure("Unterminated template string", "This quote is never closed.", quote));
      return assemble(reader.pieces, file, start, text.length, scanner.depth);
    }
    reader.readPiece(true);
  }
  scanner.resumeAt(reader.at + 1);
  return assemble(reader.pieces, file, start, reader.at + 1, scanner.depth);
}

/** The marker of the heredoc whose `<<` ends at `offset`, and where its first line begins. */
export function heredocOpening(text: string, offset: number): { marker: string; firstLine: number } | undefined {
  const start = text.charCodeAt(offset) === MINUS ? offset + 1 : offset;
  const end = endOfName(text, start);
  const lineFeed = text.charCodeAt(end) === RETURN ? end + 1 : end;
  if (end === start || text.charCodeAt(lineFeed) !== LINE_FEED) return undefined;
  return { marker: text.slice(start, end), firstLine: lineFeed + 1 };
}

/** If the line at `start` holds only the marker, where it ends, before the line ending that it must have unless `isCut`. */
export function heredocClosing(text: string, start: number, marker: string, isCut = false): number | undefined {
  const end = endOfLine(text, start);
  const line = text.slice(start, end);
  if ((end === text.length && !isCut) || !line.includes(marker)) return undefined;
  if (trimEnd(line.slice(leadingWhitespace(line))) !== marker) return undefined;
  return line.endsWith("\r") ? end - 1 : end;
}

/** Reads a heredoc whose `<<` is the current token. */
export function readHeredoc(scanner: Scanner, embedded: Embedded): Expression {
  const { file, text, start } = scanner;
  const opening = heredocOpening(text, scanner.end);
  if (!opening)
    throw scanner.unexpected("Invalid expression", "A heredoc begins with <<NAME or <<-NAME at a line's end.");
  const reader = new TemplateReader(scanner, embedded, opening.firstLine);
  while (reader.at < text.length) {
    const end =
      text.charCodeAt(reader.at - 1) === LINE_FEED
        ? heredocClosing(text, reader.at, opening.marker, scanner.salvages)
        : undefined;
    if (end === undefined) {
      reader.readPiece(false);
      continue;
    }
    if (text.charCodeAt(start + 2) === MINUS) removeIndentation(reader.pieces);
    scanner.resumeAt(end);
    return assemble(reader.pieces, file, start, end, scanner.depth);
  }
  const detail = `This heredoc needs a last line that holds only ${opening.marker}, with a line ending after it.`;
  scanner.fail(new SyntaxFailure("Unterminated template string", detail, scanner.range(text.length, text.length)));
  return assemble(reader.pieces, file, start, text.length, scanner.depth);
}

/** Reads a whole text as a template. */
export function readBareTemplate(scanner: Scanner, embedded: Embedded): Expression {
  const reader = new TemplateReader(scanner, embedded, scanner.end);
  while (reader.at < scanner.text.length) reader.readPiece(false);
  return assemble(reader.pieces, scanner.file, 0, reader.at, 0);
}

function endOfPlainText(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > PERCENT ? code === BACKSLASH : code >= DOLLAR || code === QUOTE || code === LINE_FEED || code === RETURN)
      break;
  }
  return at;
}

class TemplateReader {
  readonly pieces: Piece[] = [];
  at: number;
  private readonly scanner: Scanner;
  private readonly embedded: Embedded;
  private trimsNext = false;

  constructor(scanner: Scanner, embedded: Embedded, at: number) {
    this.embedded = embedded;
    this.scanner = scanner;
    this.at = at;
  }

  readPiece(quoted: boolean): void {
    if (this.opensSequence(this.at)) this.readSequence();
    else this.readText(quoted);
  }

  private opensSequence(at: number): boolean {
    if (!this.scanner.readsSequences) return false;
    const code = this.scanner.text.charCodeAt(at);
    return (code === DOLLAR || code === PERCENT) && this.scanner.text.charCodeAt(at + 1) === OPEN_BRACE;
  }

  private readText(quoted: boolean): void {
    const { text } = this.scanner;
    const start = this.at;
    let value = "";
    for (;;) {
      const stop = endOfPlainText(text, this.at);
      value += text.slice(this.at, stop);
      this.at = stop;
      const code = text.charCodeAt(stop);
      if (stop >= text.length || (quoted && code === QUOTE) || this.opensSequence(stop)) break;
      if (quoted && (code === LINE_FEED || code === RETURN)) {
        const detail = "A quoted string must close on its line. Write \\n for a line break, or use a heredoc.";
        throw new SyntaxFailure("Invalid multi-line string", detail, this.scanner.range(stop, stop + 1));
      }
      if (quoted && code === BACKSLASH) value += this.readEscape();
      else if (text.charCodeAt(stop + 1) === code && this.opensSequence(stop + 1)) {
        value += text.slice(stop + 1, stop + 3);
        this.at += 3;
      } else value += text.charAt(this.at++);
      if (code === LINE_FEED) break;
    }
    if (this.trimsNext) value = value.slice(leadingWhitespace(value));
    this.trimsNext = false;
    this.pieces.push({ kind: "text", start, end: this.at, value });
  }

  private readEscape(): string {
    const { text } = this.scanner;
    const start = this.at;
    const letter = text.charAt(start + 1);
    const size = letter === "u" ? 4 : letter === "U" ? 8 : 0;
    this.at += 2 + size;
    const simple = ESCAPES[letter];
    if (simple) return simple;
    const digits = text.slice(start + 2, this.at);
    const code = digits.length === size && /^[0-9a-f]+$/i.test(digits) ? Number.parseInt(digits, 16) : -1;
    if (code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return String.fromCodePoint(code);
    const detail = size
      ? `\\${letter} takes ${size} hexadecimal digits that name a Unicode character.`
      : 'The escapes are \\n, \\r, \\t, \\", \\\\, \\uNNNN and \\UNNNNNNNN. For a backslash itself, write two.';
    throw new SyntaxFailure(
      "Invalid escape sequence",
      detail,
      this.scanner.range(start, Math.min(start + 2, text.length)),
    );
  }

  private readSequence(): void {
    const { scanner } = this;
    const start = this.at;
    const trimsPrevious = scanner.text.charCodeAt(start + 2) === TILDE;
    const previous = this.pieces.at(-1);
    if (trimsPrevious && previous?.kind === "text") previous.value = trimEnd(previous.value);
    const outer = scanner.enter(false);
    scanner.resumeAt(start + (trimsPrevious ? 3 : 2));
    const piece: Piece =
      scanner.text.charCodeAt(start) === DOLLAR
        ? { kind: "value", start, expression: this.embedded.readExpression(scanner), end: scanner.end }
        : this.readDirective(start);
    if (!scanner.at("}") && !scanner.at("~}")) scanner.fail(this.unclosed(piece));
    scanner.leave(outer);
    this.trimsNext = scanner.at("~}");
    this.at = scanner.end;
    this.pieces.push(piece);
  }

  private readDirective(start: number): Piece {
    const { scanner } = this;
    if (scanner.atKeyword("for")) {
      return { kind: "for", start, loop: this.embedded.readLoop(scanner, "Invalid 'for' directive"), end: scanner.end };
    }
    const kind = (["if", "else", "endif", "endfor"] as const).find((word) => scanner.atKeyword(word));
    if (!kind) {
      const detail = "The directives are if, else, endif, for and endfor. For the text %{ itself, write %%{.";
      throw scanner.unexpected("Invalid template control keyword", detail);
    }
    scanner.next();
    if (kind === "if") return { kind, start, expression: this.embedded.readExpression(scanner), end: scanner.end };
    return { kind, start, end: scanner.end };
  }

  private unclosed({ kind, start }: Piece): SyntaxFailure {
    const { scanner } = this;
    if (kind !== "value") return scanner.unexpected(`Extra characters in ${kind} marker`, 'A "}" is needed here.');
    const detail = 'One expression and a "}" must follow "${". For the text ${ itself, write $${.';
    if (scanner.at("end") || scanner.at('"')) {
      return new SyntaxFailure("Unclosed template interpolation sequence", detail, scanner.range(start, start + 2));
    }
    return scanner.unexpected("Extra characters after interpolation expression", detail);
  }
}
