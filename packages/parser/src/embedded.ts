import { error, type Range } from "@terrace/diagnostics";
import { type ParsedExpression, parseExpression, parseTemplate } from "./parse.ts";
import type { JsonStringExpression } from "./syntax.ts";

const templates = new WeakMap<JsonStringExpression, ParsedExpression>();

/** A JSON string read as a template, with ranges in the JSON file. The same string always gives the same nodes. */
export function templateInString(node: JsonStringExpression): ParsedExpression {
  const { file, start, end, value } = node;
  if (!value.includes("${") && !value.includes("%{")) {
    return { expression: { kind: "literal", file, start, end, value }, diagnostics: [] };
  }
  let parsed = templates.get(node);
  if (!parsed) {
    parsed = relocate(parseTemplate(value, file.name), node, value);
    templates.set(node, parsed);
  }
  return parsed;
}

/** A string's content read as an expression, such as `"list(string)"` in JSON, with ranges in the string's file. */
export const expressionInString = (node: Range & { readonly value: string }): ParsedExpression =>
  relocate(parseExpression(node.value, node.file.name), node, node.value);

/** For each offset in a string's value, and for its end, the offset in the file. */
function offsetsOf({ file, start, end }: Range, value: string): number[] {
  let at = file.text[start] === '"' ? start + 1 : start;
  const offsets = [at];
  while (offsets.length <= value.length) {
    at += file.text[at] !== "\\" ? 1 : file.text[at + 1] === "u" ? 6 : 2;
    offsets.push(Math.min(at, end));
  }
  return offsets;
}

// Changes the nodes in place, which is safe because nobody has seen them yet.
function relocate(parsed: ParsedExpression, string: Range, value: string): ParsedExpression {
  const offsets = offsetsOf(string, value);
  const placed = ({ start, end }: Range): Range => ({
    file: string.file,
    start: offsets[start] ?? string.start,
    end: offsets[end] ?? string.end,
  });
  const diagnostics = parsed.diagnostics.map(({ summary, detail, range }) =>
    error(summary, detail, range && placed(range)),
  );
  const pending: object[] = [parsed.expression];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const [field, child] of Object.entries(node)) {
      if (field !== "file" && typeof child === "object" && child !== null) pending.push(child);
    }
    if ("file" in node) Object.assign(node, placed(node as Range));
  }
  return { expression: parsed.expression, diagnostics };
}
