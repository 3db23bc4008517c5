import type { Range } from "@terrace/diagnostics";
import type { Splice } from "../splice.ts";
import { beginsLine, deeper, lineEndingOf, marginAt, startOfLine, trailerOf } from "./lines.ts";

/** A file's body, a block's body or an object, with the items that are in it. */
export interface Container extends Range {
  readonly kind: "file" | "block" | "object";
  readonly items: readonly Range[];
}

/** Adds an item on lines of its own after `after`, or at the end. `write` is given the margin and the line ending. */
export function insertion(
  container: Container,
  write: (margin: string, ending: string) => string,
  after?: Range,
): Splice[] {
  const { kind, items, file } = container;
  const { text } = file;
  const ending = lineEndingOf(text);
  const outer = marginAt(text, container.start);
  const sibling = after ?? items.at(-1);
  const inner = kind === "file" ? "" : deeper(outer);
  const margin = sibling && beginsLine(text, sibling.start) ? marginAt(text, sibling.start) : inner;
  const item = write(margin, ending);
  const at = (start: number, added: string, end = start): Splice => ({ start, end, text: added });
  const lineAt = (offset: number): Splice[] => {
    const isLineStart = /^\ufeff?$/.test(text.slice(startOfLine(text, offset), offset));
    return [at(offset, `${isLineStart ? "" : ending}${item}${ending}`)];
  };

  const trailer = after && trailerOf(after);
  if (trailer?.endsLine) return lineAt(trailer.end);
  if (kind === "file") return lineAt(text.length);
  const closing = container.end - 1;
  if (beginsLine(text, closing)) return lineAt(startOfLine(text, closing));
  if (kind === "object" && sibling && !item.includes("\n")) return [at(sibling.end, `, ${item.trimStart()}`)];

  // The braces share a line with what they hold, so they are opened up.
  const blanks = /[ \t]*$/.exec(text.slice(sibling?.end ?? container.start, closing))?.[0] ?? "";
  const last = at(closing - blanks.length, ending + item + ending + outer, closing);
  const [first] = items;
  if (!first || text.slice(container.start, first.start).includes("\n")) return [last];
  const opening = container.start + 1;
  const skipped = /^[ \t]*/.exec(text.slice(opening, first.start))?.[0] ?? "";
  return [at(opening, ending + margin, opening + skipped.length), last];
}
