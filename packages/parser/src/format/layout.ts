import type { SourceFile } from "@terrace/diagnostics";
import { countGraphemes } from "@terrace/diagnostics/internal";
import { SPACE } from "../characters.ts";
import { closes, needsBlank, opens } from "./spacing.ts";
import { type Edge, forEachLine, type Word } from "./words.ts";

type Line = readonly Word[];

/** Sets the blanks between words: indentation, spacing and alignment. No line is joined or broken. */
export function layOut(file: SourceFile): string {
  const { text } = file;
  const output = new Output(text);
  const levels: number[] = [];
  // The lines that may still share a column with the next one. All others are written at once, and forgotten.
  let held: Line[] = [];
  let previousEnd = Number(text[0] === "\ufeff");
  forEachLine(file, (line) => {
    const ending = line[line.length - 1] as Word;
    const isLast = ending.left === "end";
    // Blanks at the very end of a file are kept.
    if (isLast) ending.blanks = text.length - (line.at(-2)?.end ?? previousEnd);
    previousEnd = ending.end;
    space(text, line);
    const depth = indent(levels, bracketsOpened(line, 0));
    if (line.length > 1) (line[0] as Word).blanks = 2 * depth;
    const aligns = alignedEqualSign(line) > 0 || finalComment(text, line) > 0;
    if (aligns) held.push(line);
    if (held.length > 0 && (!aligns || isLast)) {
      align(text, held, alignedEqualSign);
      align(text, held, (one) => finalComment(text, one));
      for (const one of held) output.add(one);
      held = [];
    }
    if (!aligns) output.add(line);
  });
  return output.finish();
}

function space(text: string, line: Line): void {
  let earlier: Edge = "newline";
  for (let at = 1; at < line.length - 1; at++) {
    const word = line[at] as Word;
    const previous = line[at - 1] as Word;
    // Without its blank, `a.0 .1` would hold the one number 0.1.
    const keepsApart = previous.right === "number" && word.left === "." && continuesNumber(text, line[at + 1]);
    word.blanks = keepsApart || needsBlank(earlier, previous.right, word.left) ? 1 : 0;
    earlier = previous.right;
  }
}

const continuesNumber = (text: string, word: Word | undefined): boolean =>
  word !== undefined && /^(\d|[eE]-?\d)/.test(text.slice(word.start, word.end));

/** How many more brackets open than close, from a word to the line's end or to its first heredoc. */
function bracketsOpened(line: Line, from: number): number {
  let count = 0;
  for (let at = from; at < line.length; at++) {
    const { left, right } = line[at] as Word;
    if (left === "heredoc") break;
    if (opens(right)) count++;
    if (closes(left)) count--;
  }
  return count;
}

/** A line's depth. However many brackets a line leaves open, they make one level, which `levels` counts. */
function indent(levels: number[], opened: number): number {
  if (opened > 0) return levels.push(opened) - 1;
  for (let closed = -opened; closed > 0 && levels.length > 0; ) {
    closed -= levels.pop() ?? 0;
    if (closed < 0) levels.push(-closed);
  }
  return levels.length;
}

/** The place of the line's first `=` if its value ends on the line, or else 0. */
function alignedEqualSign(line: Line): number {
  let at = 1;
  while (at < line.length && line[at]?.left !== "=") at++;
  return at < line.length && bracketsOpened(line, at) === 0 ? at : 0;
}

/** The place of a comment that follows code and ends the line, or else 0. */
function finalComment(text: string, line: Line): number {
  const at = line.length - 2;
  if (at < 1) return 0;
  const word = line[at] as Word;
  return word.left === "comment" && (line[at + 1]?.left === "end" || !text.startsWith("/*", word.start)) ? at : 0;
}

/** In each run of lines that have a place other than 0, puts the words at those places in one column. */
function align(text: string, lines: readonly Line[], placeIn: (line: Line) => number): void {
  for (let first = 0, end = 0; first < lines.length; first = ++end) {
    while (end < lines.length && placeIn(lines[end] as Line) > 0) end++;
    let widest = 0;
    for (let at = first; at < end; at++) {
      const line = lines[at] as Line;
      const place = placeIn(line);
      const width = end - first > 1 ? widthBefore(text, line, place) : 0;
      (line[place] as Word).blanks = 1 - width;
      widest = Math.max(widest, width);
    }
    for (let at = first; at < end && widest > 0; at++) {
      const line = lines[at] as Line;
      (line[placeIn(line)] as Word).blanks += widest;
    }
  }
}

function widthBefore(text: string, line: Line, place: number): number {
  let width = 0;
  for (let at = 0; at < place; at++) {
    const { start, end, blanks } = line[at] as Word;
    width += blanks + countGraphemes(text.slice(start, end));
  }
  return width;
}

/** The text with its words' blanks. Most text is already right, so only the gaps that differ are rebuilt. */
class Output {
  private readonly text: string;
  private result = "";
  private copied = 0;
  private gap = 0;

  constructor(text: string) {
    this.text = text;
  }

  add(line: Line): void {
    const { text } = this;
    let { gap } = this;
    for (const { start, end, blanks } of line) {
      let at = gap;
      while (at < start && text.charCodeAt(at) === SPACE) at++;
      if (at < start || start - gap !== blanks) {
        this.result += text.slice(this.copied, gap) + " ".repeat(blanks);
        this.copied = start;
      }
      gap = end;
    }
    this.gap = gap;
  }

  finish(): string {
    return this.result + this.text.slice(this.copied);
  }
}
