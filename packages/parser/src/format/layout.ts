import type { SourceFile } from "@terrace/diagnostics";
import { countGraphemes } from "@terrace/diagnostics/internal";
import { SPACE } from "../characters.ts";
import { closes, needsBlank, opens } from "./spacing.ts";
import { linesOf, type Word } from "./words.ts";

type Line = readonly Word[];

/** Sets the blanks between words: indentation, spacing and alignment. No line is joined or broken. */
export function layOut(file: SourceFile): string {
  const { text } = file;
  const lines = linesOf(file);
  // Blanks at the very end of a file are kept.
  const last = lines.at(-1) as Line;
  (last.at(-1) as Word).blanks =
    text.length - (last.at(-2)?.end ?? lines.at(-2)?.at(-1)?.end ?? Number(text[0] === "\ufeff"));
  const levels: number[] = [];
  for (const line of lines) {
    space(text, line);
    const depth = indent(levels, bracketsOpened(line, 0));
    if (line[0] && line.length > 1) line[0].blanks = 2 * depth;
  }
  align(text, lines, lines.map(alignedEqualSign));
  align(
    text,
    lines,
    lines.map((line) => finalComment(text, line)),
  );
  return withBlanks(text, lines);
}

function space(text: string, line: Line): void {
  for (let at = 1; at < line.length - 1; at++) {
    const [word, previous] = [line[at] as Word, line[at - 1] as Word];
    // Without its blank, `a.0 .1` would hold the one number 0.1.
    const keepsApart = previous.right === "number" && word.left === "." && continuesNumber(text, line[at + 1]);
    word.blanks = Number(keepsApart || needsBlank(line[at - 2]?.right, previous.right, word.left));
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
    count += Number(opens(right)) - Number(closes(left));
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
  const word = line[at];
  return word?.left === "comment" && (line[at + 1]?.left === "end" || !text.startsWith("/*", word.start)) ? at : 0;
}

/** In each run of lines that have a place other than 0, puts the words at those places in one column. */
function align(text: string, lines: readonly Line[], places: readonly number[]): void {
  for (let first = 0; first < lines.length; first++) {
    if (!places[first]) continue;
    const widths: number[] = [];
    let widest = 0;
    for (let at = first; places[at]; at++) {
      const width = widthBefore(text, lines[at] as Line, places[at] as number);
      widths.push(width);
      widest = Math.max(widest, width);
    }
    for (const width of widths) {
      const word = lines[first]?.[places[first] as number] as Word;
      word.blanks = widest - width + 1;
      first++;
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

/** Most text is already right, so only the gaps that differ are rebuilt. */
function withBlanks(text: string, lines: readonly Line[]): string {
  let result = "";
  let copied = 0;
  let gap = 0;
  for (const line of lines) {
    for (const { start, end, blanks } of line) {
      let at = gap;
      while (at < start && text.charCodeAt(at) === SPACE) at++;
      if (at < start || start - gap !== blanks) {
        result += text.slice(copied, gap) + " ".repeat(blanks);
        copied = start;
      }
      gap = end;
    }
  }
  return result + text.slice(copied);
}
