import type { Range } from "@terrace/diagnostics";
import type { Splice } from "../splice.ts";
import { beginsLine, lineEndingOf, marginAt, refitted, removal, startOfComments, trailerOf } from "./lines.ts";

/** A block on its way to another place. */
export interface Lifted {
  /** Takes it out, with one of the blank lines around it. */
  readonly removal: Splice;
  /** Its text with its comments, for a margin and a line ending. The last line has no ending. */
  write(margin: string, ending: string): string;
}

/** Lifts a block with the comments straight above it and after its closing brace. */
export function lift(block: Range, comments: readonly Range[]): Lifted {
  const { file } = block;
  const { text } = file;
  const first = startOfComments(block, comments);
  const whole = text.slice(first, trailerOf(block).end).trimEnd();
  let { start, end } = removal({ file, start: first, end: block.end });
  const below = /^[ \t]*\r?\n/.exec(text.slice(end))?.[0];
  const head = text.slice(0, start);
  const above = /(?<=\n)[ \t]*\r?\n$/.exec(head.slice(-200))?.[0];
  if (below && beginsLine(text, end) && (above || /^\ufeff?$|\{\s*$/.test(head.slice(-200)))) end += below.length;
  else if (above && /^\s*(\}|$)/.test(text.slice(end))) start -= above.length;
  return {
    removal: { start, end, text: "" },
    write: (margin, ending) => margin + refitted(whole, marginAt(text, first), margin, ending),
  };
}

/** Puts a lifted block before or after another, and that one's comments, with a blank line between them. */
export function beside(
  moved: Pick<Lifted, "write">,
  side: "before" | "after",
  other: Range,
  comments: readonly Range[],
): Splice {
  const { text } = other.file;
  const [margin, ending] = [marginAt(text, other.start), lineEndingOf(text)];
  const written = moved.write(margin, ending);
  if (side === "before") {
    const start = startOfComments(other, comments);
    return { start, end: start, text: written.slice(margin.length) + ending + ending + margin };
  }
  const start = other.end + text.slice(other.end, trailerOf(other).end).replace(/\r?\n$/, "").length;
  return { start, end: start, text: ending + ending + written };
}
