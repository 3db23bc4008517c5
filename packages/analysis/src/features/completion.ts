import { parseOnce } from "@terrace/config/internal";
import type { Completion, Completions } from "../results.ts";
import { cursorAt, cursorInDraft } from "../syntax/cursor.ts";
import type { Document } from "../syntax/documents.ts";
import { expressionCompletions, functionCompletions, keyCompletions } from "./complete-expressions.ts";
import { itemCompletions, labelCompletions } from "./complete-items.ts";

const WORD_BEFORE = /(?:[\p{L}_](?:[\p{L}\p{N}_-]|::)*)?$/u;
const WORD_AFTER = /^[\p{L}\p{N}_-]*/u;
/** More than any name, so that a very long line costs nothing. */
const REACH = 200;

/** What could be written at an offset. Half-written text says little, so a copy with a word in that place is asked. */
export async function completionsAt(document: Document, offset: number): Promise<Completions> {
  const { text } = document.file;
  const near = text.slice(Math.max(0, offset - REACH), offset);
  const word = WORD_BEFORE.exec(near)?.[0] ?? "";
  const [start, end] = [
    offset - word.length,
    offset + (WORD_AFTER.exec(text.slice(offset, offset + REACH))?.[0].length ?? 0),
  ];
  const before = near.slice(near.lastIndexOf("\n") + 1, near.length - word.length);
  const after = /.*/.exec(text.slice(end, end + REACH))?.[0] ?? "";
  return { start, end, items: await itemsFor(document, { word, offset, end, before, after }) };
}

/** The word that is being written: where it ends, and the rest of its line on each side. */
interface Word {
  readonly word: string;
  readonly offset: number;
  readonly end: number;
  readonly before: string;
  readonly after: string;
}

async function itemsFor(document: Document, { word, offset, end, before, after }: Word): Promise<Completion[]> {
  const { body, comments } = parseOnce(document.file);
  const isInComment = comments.some(({ file, start, end }) => {
    const isLine = file.text[start + 1] !== "*" && file.text[end - 1] !== "\n";
    return start < offset && (offset < end || (isLine && offset === end));
  });
  if (isInComment) return [];
  if (body.kind === "native") {
    const [, type, quote] = /^\s*([\w-]+)[ \t]+("?)$/.exec(before) ?? [];
    const plain = type === undefined ? undefined : cursorAt(document, offset - before.trimStart().length);
    if (type && plain?.expressions.length === 0) return labelCompletions(plain, type, quote !== "");
    if (/(?:^|[{,])\s*$/.test(before) && !/[$%]\{\s*$/.test(before)) {
      const isFollowed = /^\s*(?:=(?!=)|[{":])/.test(after);
      const cursor = cursorInDraft(document, end, isFollowed ? "x" : "x = 0");
      if (cursor.expressions.length === 0) return itemCompletions(cursor, isFollowed);
      const keys = keyCompletions(cursor, isFollowed);
      if (keys) return keys;
    }
  }
  // A name with a namespace does not parse until its parentheses follow.
  if (word.includes("::") && !after.startsWith("(")) return functionCompletions(document);
  return expressionCompletions(cursorInDraft(document, end, "x"));
}
