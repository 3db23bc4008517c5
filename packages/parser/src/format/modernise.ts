import { textOf } from "@terrace/diagnostics";
import { quote } from "../quote.ts";
import type { Splice } from "../splice.ts";
import type { Body, Expression } from "../syntax.ts";
import { linesOf } from "./words.ts";

/** Changes to syntax from before Terraform 0.12: bare labels, quoted types and values that are one `"${…}"`. */
export function modernisations(body: Body): Splice[] {
  const splices: Splice[] = [];
  function visit(inner: Body, isTop: boolean, isVariable: boolean): void {
    if (inner.kind !== "native") return;
    for (const { name, expression } of inner.attributes) {
      const text = isVariable && name === "type" ? modernType(expression) : unwrapped(expression);
      if (text !== undefined) splices.push({ start: expression.start, end: expression.end, text });
    }
    for (const block of inner.blocks) {
      const { labels, labelRanges, header } = block;
      const start = labelRanges[0]?.start ?? header.end;
      if (!hasPlainLabels(block.file.text, start, header.end)) {
        const text = labels.map(quote).join(" ");
        if (text !== block.file.text.slice(start, header.end)) splices.push({ start, end: header.end, text });
      }
      visit(block.body, false, isTop && block.type === "variable");
    }
  }
  visit(body, true, false);
  return splices;
}

const PLAIN_LABELS = /"[\w-]*"(?: "[\w-]*")*/y;

/** Whether the labels are written as nearly all are, so that quoting them again would change nothing. */
function hasPlainLabels(text: string, start: number, end: number): boolean {
  PLAIN_LABELS.lastIndex = start;
  return start === end || (PLAIN_LABELS.test(text) && PLAIN_LABELS.lastIndex === end);
}

function modernType(expression: Expression): string | undefined {
  const text = textOf(expression);
  if (text === "list" || text === "map" || text === "set") return `${text}(any)`;
  if (text === '"list"' || text === '"map"') return `${text.slice(1, -1)}(string)`;
  return text === '"string"' ? "string" : undefined;
}

function unwrapped(expression: Expression): string | undefined {
  if (expression.kind !== "interpolation") return undefined;
  const [, inside] = /^"\$\{~?(.*?)~?\}"$/s.exec(textOf(expression)) ?? [];
  if (inside === undefined) return undefined;
  const lines = linesOf({ name: "", text: inside }).filter((line) => line.length > 1);
  const [first, last] = [lines[0]?.[0], lines.at(-1)?.at(-2)];
  // What follows a comment or a heredoc on its line would become a part of it.
  if (!first || !last || (last.left === "comment" && !inside.startsWith("/*", last.start))) return undefined;
  const text = inside.slice(first.start, last.end);
  const isEnclosed = expression.inner.kind === "parentheses" && first.left === "(" && last.left === ")";
  return lines.length > 1 && !isEnclosed ? `(${text})` : text;
}
