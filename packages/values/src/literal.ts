import { ValueError } from "./error.ts";
import type { MappingValue, Value } from "./model.ts";
import { Numbers } from "./numbers/numbers.ts";
import { countGraphemes } from "./text/graphemes.ts";
import { isPlainName, quoteString } from "./text/quote.ts";

/** The value in native syntax, laid out as `terraform fmt` would. Ignores marks; throws on an unknown. */
export function formatLiteral(value: Value): string {
  return literal(value, "");
}

function literal(value: Value, indent: string): string {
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
      return objectLiteral(value, indent);
    default: {
      const items = value.items.map((item) => literal(item, `${indent}  `));
      if (!items.some(isMultiline)) return `[${items.join(", ")}]`;
      return `[\n${items.map((item) => `${indent}  ${item},\n`).join("")}${indent}]`;
    }
  }
}

const isMultiline = (text: string) => text.includes("\n");

/** The `=` signs of neighbouring one-line entries line up. */
function objectLiteral(value: MappingValue, indent: string): string {
  if (value.entries.size === 0) return "{}";
  let text = "{\n";
  let run: { key: string; content: string }[] = [];
  const endRun = () => {
    const width = run.reduce((widest, { key }) => Math.max(widest, countGraphemes(key)), 0);
    for (const { key, content } of run)
      text += `${indent}  ${key}${" ".repeat(width - countGraphemes(key))} = ${content}\n`;
    run = [];
  };
  for (const [name, child] of value.entries) {
    const content = literal(child, `${indent}  `);
    if (isMultiline(content)) endRun();
    run.push({ key: isPlainName(name) && name !== "for" ? name : quoteString(name), content });
    if (isMultiline(content)) endRun();
  }
  endRun();
  return `${text}${indent}}`;
}
