import type { SourceFile } from "@terrace/diagnostics";
import { endOfComment } from "@terrace/parser/internal";
import { encodeUtf8, graphemes } from "@terrace/values";
import { sortedRecord } from "./records.ts";
import type { CodeMarker, CodeRange, ExpressionType } from "./syntax-tree.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A node of the result, with the whole of its source. `head` is the part that it gives as its range. */
export interface Built extends Span {
  readonly tree: ExpressionType;
  readonly head: Span;
}

/** Makes the nodes of one expression's tree. */
export class Nodes {
  readonly text: string;
  /** By offset. */
  readonly #markers: CodeMarker[] = [];

  constructor({ text }: SourceFile) {
    this.text = text;
    let [line, column, byte] = [0, 0, 0];
    // A combining mark does not join the quote or the brace before it.
    for (const character of text.split(/(?<=["}])(?=\p{M})/u).flatMap(graphemes)) {
      for (let unit = 0; unit < character.length; unit++) this.#markers.push({ line, column, byte });
      byte += character.length === 1 && character < "\x80" ? 1 : encodeUtf8(character).length;
      if (character.endsWith("\n")) [line, column] = [line + 1, 1];
      else if (character !== "\ufeff" || byte > 3) column++;
    }
    this.#markers.push({ line, column, byte });
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  rangeOf({ start, end }: Span): CodeRange {
    return { start: { ...(this.#markers[start] as CodeMarker) }, end: { ...(this.#markers[end] as CodeMarker) } };
  }

  /** The next character of code, past blanks and comments. */
  tokenAfter(offset: number): Span {
    let at = offset;
    while (/[\s#/]/.test(this.text.charAt(at)))
      at = /\s/.test(this.text.charAt(at)) ? at + 1 : Math.max(at + 1, endOfComment(this.text, at));
    return { start: at, end: at + 1 };
  }

  /** A node with no `type` has no `meta`. A field that is undefined is left out. */
  make(type: string, { start, end }: Span, head: Span, parts: readonly Built[], fields: object = {}): Built {
    const given = Object.entries({ ...fields, value: this.textOf({ start, end }) });
    const meta = type ? { meta: sortedRecord(new Map(given.filter(([, field]) => field !== undefined))) } : {};
    const tree = { children: parts.map((part) => part.tree), type, ...meta, range: this.rangeOf(head) };
    return { start, end, head, tree: tree as ExpressionType };
  }
}

export const firstCharacter = ({ start }: Span): Span => ({ start, end: start + 1 });
export const lastCharacter = ({ end }: Span): Span => ({ start: end - 1, end });
