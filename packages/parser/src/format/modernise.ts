import { type Range, textOf } from "@terrace/diagnostics";
import { quote } from "../quote.ts";
import type { Splice } from "../splice.ts";
import type { Block, Body, Expression } from "../syntax.ts";
import { linesOf } from "./words.ts";

/** Changes to syntax from before Terraform 0.12: bare labels, quoted types and values that are one `"${…}"`. */
export function modernisations(body: Body, path: readonly string[] = [], splices: Splice[] = []): Splice[] {
  if (body.kind !== "native") return splices;
  const replace = ({ start, end }: Range, text: string | undefined): void => {
    if (text !== undefined) splices.push({ start, end, text });
  };
  const isVariable = path.length === 1 && path[0] === "variable";
  for (const { name, expression } of body.attributes)
    replace(expression, isVariable && name === "type" ? modernType(expression) : unwrapped(expression));
  for (const block of body.blocks) {
    const [first] = block.labelRanges;
    if (first) replace({ ...block.header, start: first.start }, quotedLabels(block, first.start));
    modernisations(block.body, [...path, block.type], splices);
  }
  return splices;
}

function quotedLabels({ labels, header, file }: Block, start: number): string | undefined {
  const text = labels.map(quote).join(" ");
  return text === file.text.slice(start, header.end) ? undefined : text;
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
