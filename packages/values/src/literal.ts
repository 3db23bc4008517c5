import { countGraphemes } from "@terrace/diagnostics/internal";
import { ValueError } from "./error.ts";
import type { MappingValue, Value } from "./model.ts";
import { Numbers } from "./numbers/numbers.ts";
import { isPlainName, quoteString } from "./text/quote.ts";

/** The value in native syntax, laid out as `terraform fmt` would. Ignores marks; throws on an unknown. */
export function formatLiteral(value: Value): string {
  return indented(literal(value));
}

/** All the brackets that one line leaves open count as one level. */
function indented(text: string): string {
  const levels: number[] = [];
  const lines = text.split("\n").map((line) => {
    const code = line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
    const change = code.split(/[[{]/).length - code.split(/[\]}]/).length;
    let remainder = Math.min(change, 0);
    while (remainder < 0) remainder += levels.pop() as number;
    if (remainder > 0) levels.push(remainder);
    const depth = levels.length;
    if (change > 0) levels.push(change);
    return "  ".repeat(depth) + line;
  });
  return lines.join("\n");
}

function literal(value: Value): string {
  switch (value.kind) {
    case "unknown":
      throw new ValueError("an unknown value cannot be written down");
    case "null":
      return "null";
    case "bool":
      return String(value.value);
    case "string":
      return quoteString(value.value);
    case "number":
      return Numbers.isInfinite(value.value) ? `${Numbers.sign(value.value)} / 0` : Numbers.format(value.value);
    case "map":
    case "object":
      return objectLiteral(value);
    default:
      return `[${value.items.map(literal).join(", ")}]`;
  }
}

const isMultiline = (text: string) => text.includes("\n");

/** The `=` signs of neighbouring one-line entries line up. */
function objectLiteral(value: MappingValue): string {
  if (value.entries.size === 0) return "{}";
  let text = "{\n";
  let run: { key: string; content: string }[] = [];
  const endRun = () => {
    const width = run.reduce((widest, { key }) => Math.max(widest, countGraphemes(key)), 0);
    for (const { key, content } of run) text += `${key}${" ".repeat(width - countGraphemes(key))} = ${content}\n`;
    run = [];
  };
  for (const [name, child] of value.entries) {
    const content = literal(child);
    if (isMultiline(content)) endRun();
    // As the first key, a bare `for` would start a loop.
    const startsLoop = name === "for" && text === "{\n" && run.length === 0;
    run.push({ key: isPlainName(name) && !startsLoop ? name : quoteString(name), content });
    if (isMultiline(content)) endRun();
  }
  endRun();
  return `${text}}`;
}
