// Adds to and takes from what has commas between its items: a tuple, or the arguments of a call.
import type { Range } from "@terrace/diagnostics";
import { endOfComment } from "../scanner.ts";
import type { Splice } from "../splice.ts";
import {
  beginsLine,
  deeper,
  endsInHeredoc,
  lineEndingOf,
  marginAt,
  refitted,
  removal,
  startOfComments,
  startOfLine,
  trailerOf,
} from "./lines.ts";

/** Its range ends with the closing bracket. */
export interface List extends Range {
  readonly items: readonly Range[];
}

const insert = (start: number, text: string): Splice => ({ start, end: start, text });

/** Where the comma after an item is, on whichever line. */
function commaAfter({ file: { text }, end }: Range): number | undefined {
  let at = end;
  while (/[\s#/]/.test(text.charAt(at)))
    at = Math.max(at + 1, /[#/]/.test(text.charAt(at)) ? endOfComment(text, at) : 0);
  return text[at] === "," ? at : undefined;
}

/** Adds an item at the end: on a line of its own if the last has one, and with a comma after it if the last has one. */
export function appending(list: List, source: string): Splice[] {
  const { text } = list.file;
  const ending = lineEndingOf(text);
  const closing = list.end - 1;
  const last = list.items.at(-1);
  const written = (margin: string): string =>
    refitted(source, "", margin, ending) + (endsInHeredoc(source) ? ending : "");
  const onLine = (margin: string, before: string, after: string): string =>
    `${margin}${before}${written(margin)}${after}`.trimEnd() + ending;
  if (!last) {
    if (!beginsLine(text, closing)) return [insert(closing, written(marginAt(text, closing)))];
    return [insert(startOfLine(text, closing), onLine(deeper(marginAt(text, closing)), "", ","))];
  }

  const comma = commaAfter(last);
  const margin = marginAt(text, last.start);
  const trailing = comma === undefined ? "" : ",";
  const followsHeredoc = comma === undefined && endsInHeredoc(text.slice(last.start, last.end));
  if (beginsLine(text, closing)) {
    const line = startOfLine(text, closing);
    const leadsWithComma = /^[ \t]*,/.test(text.slice(startOfLine(text, last.start), last.start));
    if (comma === undefined && (leadsWithComma || followsHeredoc)) return [insert(line, onLine(margin, ", ", ""))];
    if (beginsLine(text, last.start)) {
      const added = insert(line, onLine(margin, "", trailing));
      return comma === undefined ? [insert(last.end, ","), added] : [added];
    }
  }
  if (followsHeredoc) return [insert(closing, `, ${written(margin)}`)];
  const end = comma === undefined ? last.end : comma + 1;
  // A comment that ends the last item's line stays with that item.
  const trailer = trailerOf({ ...last, end });
  const separator = comma === undefined ? [insert(end, ",")] : [];
  if (trailer.endsLine && text.slice(end, trailer.end).trim() !== "") {
    return [...separator, insert(trailer.end, onLine(deeper(margin), "", trailing))];
  }
  const gap = beginsLine(text, last.start) ? ending + margin : " ";
  const after = end + text.slice(end, trailer.end).trimEnd().length;
  return [...separator, insert(after, gap + written(margin) + trailing)];
}

/** Takes out an item with one comma, the comments on its line, and those on the lines straight above it. */
export function removing(list: List, item: Range, comments: readonly Range[]): Splice[] {
  const { text } = list.file;
  const previous = list.items[list.items.indexOf(item) - 1];
  const own = commaAfter(item);
  const before = previous && commaAfter(previous);
  const cut = (start: number, end = start + 1): Splice => ({ start, end, text: "" });
  const from = (start: number): Splice => removal({ file: list.file, start, end: item.end });
  const joinsPrevious = before !== undefined && text.slice(before + 1, item.start).replace(/[ \t]/g, "") === "";
  if (own !== undefined && own < trailerOf(item).end) {
    // A comment after several items on one line is no single item's.
    return [joinsPrevious ? cut(before + 1, own + 1) : from(startOfComments(item, comments))];
  }
  if (joinsPrevious) return [beginsLine(text, before) ? from(before) : cut(before, item.end)];
  const comma = own ?? before;
  return [from(startOfComments(item, comments)), ...(comma === undefined ? [] : [cut(comma)])];
}
