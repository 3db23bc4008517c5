/** A named text. Plain data, so any `{ name, text }` will do. */
export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** A part of a file. `start` and `end` are offsets into `file.text`, as `slice` takes them. */
export interface Range {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** A place as people and Terraform's JSON name it: line and column count from 1, `byte` (of UTF-8) from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly byte: number;
}

interface LineTable {
  readonly offsets: number[];
  readonly bytes: number[];
}

const lineTables = new WeakMap<SourceFile, LineTable>();

// Each half of a surrogate pair counts two of its character's four bytes.
const utf8Size = (unit: number): number => (unit < 0x80 ? 1 : unit < 0x800 || (unit & 0xf800) === 0xd800 ? 2 : 3);

function lineTableOf(file: SourceFile): LineTable {
  let table = lineTables.get(file);
  if (table) return table;
  table = { offsets: [0], bytes: [0] };
  for (let offset = 0, byte = 0; offset < file.text.length; offset++) {
    const unit = file.text.charCodeAt(offset);
    byte += utf8Size(unit);
    if (unit !== 10) continue;
    table.offsets.push(offset + 1);
    table.bytes.push(byte);
  }
  lineTables.set(file, table);
  return table;
}

function lineIndexAt(file: SourceFile, offset: number): number {
  const { offsets } = lineTableOf(file);
  let low = 0;
  for (let high = offsets.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if ((offsets[middle] as number) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

const JOINS_PREVIOUS = /\p{M}|\u200d|\ufeff|[\udc00-\udfff]/u;

/**
 * Finds the line and column of an offset. A combining mark shares the column of the character before it. A file's lines
 * are indexed on first use, so its text must not change.
 */
export function positionAt(file: SourceFile, offset: number): Position {
  const { offsets, bytes } = lineTableOf(file);
  const low = lineIndexAt(file, offset);
  let column = 1;
  let byte = bytes[low] as number;
  for (let at = offsets[low] as number; at < Math.min(offset, file.text.length); at++) {
    const unit = file.text.charCodeAt(at);
    byte += utf8Size(unit);
    if (unit < 0x300 || !JOINS_PREVIOUS.test(file.text.charAt(at))) column++;
  }
  return { line: low + 1, column, byte };
}

/** The whole of one line, counted from 1, without its line ending. Past the last line, an empty range at the end. */
export function lineRange(file: SourceFile, line: number): Range {
  const { offsets } = lineTableOf(file);
  const start = offsets[line - 1] ?? file.text.length;
  const next = offsets[line];
  if (next === undefined) return { file, start, end: file.text.length };
  return { file, start, end: next - (next - start > 1 && file.text[next - 2] === "\r" ? 2 : 1) };
}

/** From the start of one range to the end of another. With one argument, a plain copy of a syntax node's range. */
export const span = (first: Range, last: Range = first): Range => ({
  file: first.file,
  start: first.start,
  end: last.end,
});

/** The source text that a range covers. */
export const textOf = (range: Range): string => range.file.text.slice(range.start, range.end);

/** A range's place as `file:line`. */
export const placeOf = (range: Range): string => `${range.file.name}:${positionAt(range.file, range.start).line}`;

/** A place as the Language Server Protocol names it: both count from 0, and `character` is in UTF-16 units. */
export interface EditorPosition {
  readonly line: number;
  readonly character: number;
}

/** The offset of an editor's position. Past a line's end it is that end, and past the last line the end of the text. */
export function offsetAt(file: SourceFile, { line, character }: EditorPosition): number {
  if (line < 0) return 0;
  const { start, end } = lineRange(file, line + 1);
  return Math.min(start + Math.max(character, 0), end);
}

/** The way back from `offsetAt`. An offset outside the text, or inside a line ending, is taken as the nearest before it. */
export function editorPositionAt(file: SourceFile, offset: number): EditorPosition {
  const line = lineIndexAt(file, offset);
  const { start, end } = lineRange(file, line + 1);
  return { line, character: Math.max(Math.min(offset, end) - start, 0) };
}
