import { parseOnce } from "@terrace/config/internal";
import { type Cursor, cursorAt, type Document } from "../syntax/cursor.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** What closes the brackets and quotes that a line leaves open. */
function closersOf(line: string): string {
  const open: string[] = [];
  for (const [token] of line.matchAll(/\\.|[$%]\{|["()[\]{}]/g)) {
    const inString = open.at(-1) === '"';
    if (token === open.at(-1)) open.pop();
    else if (token === '"' || /^[$%]\{/.test(token)) open.push(token === '"' ? token : "}");
    else if (!inString && CLOSERS[token]) open.push(CLOSERS[token]);
  }
  return open.reverse().join("");
}

/**
 * The cursor in a copy of the file that has `filler` written at the offset, so that what is being typed has a node. If the
 * copy parses better with the line's brackets closed, they are.
 */
export function cursorInDraft(document: Document, offset: number, filler: string): Cursor {
  const { name, text } = document.file;
  const lineEnd = offset + text.slice(offset).search(/\r?\n|$/);
  const draftWith = (closers: string) => ({
    name,
    text: text.slice(0, offset) + filler + text.slice(offset, lineEnd) + closers + text.slice(lineEnd),
  });
  let file = draftWith("");
  const errors = parseOnce(file).diagnostics.length;
  const closers = errors > 0 ? closersOf(text.slice(text.lastIndexOf("\n", offset - 1) + 1, lineEnd)) : "";
  if (closers) {
    const closed = draftWith(closers);
    if (parseOnce(closed).diagnostics.length < errors) file = closed;
  }
  return cursorAt({ ...document, file }, offset);
}
