// YAML with Terraform's exact layout, so that a switch of tools shows no change: every string quoted, long ones folded.
import { encodeUtf8, isMapping, isSequence, Numbers, type Value } from "@terrace/values";

const LINE_WIDTH = 80;
const LONGEST_SIMPLE_KEY = 128;
const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
const SPACE_ENDS_LINE = / (?:[\n\u2028\u2029]|$)/;
const ESCAPES: Readonly<Record<string, string>> = {
  "\0": "0",
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  "\x1b": "e",
  '"': '"',
  "\\": "\\",
  "\x85": "N",
  "\u2028": "L",
  "\u2029": "P",
};

/** The value must be wholly known. */
export function encodeYaml(value: Value): string {
  const isPlain = value.kind === "number" || value.kind === "bool" || value.kind === "null";
  return isPlain ? `${inline(value, 0, 0)}...\n` : block(value, 0);
}

const hasChildren = (value: Value) =>
  isSequence(value) ? value.items.length > 0 : isMapping(value) && value.entries.size > 0;

/** A value that starts at column `indent` of a line that is already begun. Ends with a line break. */
function block(value: Value, indent: number): string {
  if (!hasChildren(value)) return inline(value, indent, Math.max(indent, 2));
  const lines = isSequence(value)
    ? value.items.map((item) => `- ${block(item, indent + 2)}`)
    : isMapping(value)
      ? Array.from(value.entries, ([key, child]) => entry(key, child, indent))
      : [];
  return lines.join(" ".repeat(indent));
}

function entry(key: string, value: Value, indent: number): string {
  if (LINE_BREAK.test(key) || encodeUtf8(key).length > LONGEST_SIMPLE_KEY) {
    return `? ${text(key, indent + 2, indent + 2)}${" ".repeat(indent)}: ${block(value, indent + 2)}`;
  }
  const label = `"${Array.from(key, escaped).join("")}":`;
  if (!hasChildren(value)) return `${label} ${inline(value, indent + label.length + 1, indent + 2)}`;
  const inner = isSequence(value) ? indent : indent + 2;
  return `${label}\n${" ".repeat(inner)}${block(value, inner)}`;
}

/** A value without children that starts at `column`. Any further lines start at `indent`. */
function inline(value: Value, column: number, indent: number): string {
  if (value.kind === "string") return text(value.value, column, indent);
  if (value.kind === "number") return `${Numbers.format(value.value)}\n`;
  if (value.kind === "bool") return `${value.value}\n`;
  return isSequence(value) ? "[]\n" : isMapping(value) ? "{}\n" : "null\n";
}

function text(content: string, column: number, indent: number): string {
  const isLiteral = content.includes("\n") && !UNPRINTABLE.test(content) && !SPACE_ENDS_LINE.test(content);
  return isLiteral ? literal(content, indent) : quoted(content, column, indent);
}

function literal(content: string, indent: number): string {
  const breaksAt = (index: number) => LINE_BREAK.test(content.at(index) ?? "\n");
  const indentHint = content.startsWith(" ") || breaksAt(0) ? "2" : "";
  const endHint = !breaksAt(-1) ? "-" : breaksAt(-2) ? "+" : "";
  const lines = content.replace(/[^\n\u2028\u2029]+/g, (line) => " ".repeat(indent) + line);
  return `|${indentHint}${endHint}\n${lines}${breaksAt(-1) ? "" : "\n"}`;
}

function escaped(character: string): string {
  const named = ESCAPES[character];
  if (named !== undefined) return `\\${named}`;
  if (!UNPRINTABLE.test(character)) return character;
  const point = character.codePointAt(0) as number;
  const [letter, width] = point <= 0xff ? ["x", 2] : point <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${letter}${point.toString(16).toUpperCase().padStart(width, "0")}`;
}

function quoted(content: string, start: number, indent: number): string {
  const characters = [...content];
  let result = '"';
  let column = start + 1;
  for (const [i, character] of characters.entries()) {
    const folds =
      character === " " && column > LINE_WIDTH && i > 0 && i < characters.length - 1 && characters[i - 1] !== " ";
    // A space that starts a line would be lost without a backslash.
    const piece = folds ? " ".repeat(indent) + (characters[i + 1] === " " ? "\\" : "") : escaped(character);
    result += folds ? `\n${piece}` : piece;
    column = (folds ? 0 : column) + piece.length;
  }
  return `${result}"\n`;
}
