import type { StoredOutput } from "@terrace/state";
import {
  compareStrings,
  describeType,
  EPHEMERAL,
  isCollectionType,
  isPrimitiveType,
  Numbers,
  quoteAsGo,
  SENSITIVE,
  type Type,
  type Value,
} from "@terrace/values";
import { printable } from "./style.ts";

/**
 * A value as `console` and `output` print it. A sensitive, ephemeral or unknown part is only named. `margin` begins
 * each line after the first.
 */
export function renderValue(value: Value, margin = ""): string {
  if (value.marks & SENSITIVE) return "(sensitive value)";
  if (value.marks & EPHEMERAL) return "(ephemeral value)";
  const inner = `${margin}  `;
  switch (value.kind) {
    case "unknown":
      return "(known after apply)";
    case "null":
      return renderNull(value.type);
    case "string":
      return value.value.includes("\n") ? heredoc(value.value, margin) : quoteAsGo(value.value);
    case "number":
      return Numbers.format(value.value);
    case "bool":
      return String(value.value);
    case "object":
    case "map": {
      const lines = [...value.entries].map(([key, child]) => `${quoteAsGo(key)} = ${renderValue(child, inner)}`);
      return converted(value, bracketed("{", lines, "}", margin, inner));
    }
    default: {
      const lines = value.items.map((item) => `${renderValue(item, inner)},`);
      return converted(value, bracketed("[", lines, "]", margin, inner));
    }
  }
}

const converted = ({ kind }: Value, text: string): string =>
  kind === "object" || kind === "tuple" ? text : `to${kind}(${text})`;

const bracketed = (open: string, lines: string[], close: string, margin: string, inner: string): string =>
  lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`\n${inner}`)}\n${margin}${close}`;

function renderNull(type: Type): string {
  if (isPrimitiveType(type)) return `to${type.kind}(null)`;
  if (isCollectionType(type)) return `to${type.kind}(null) /* of ${describeType(type.element)} */`;
  return type.kind === "dynamic" ? "null" : `null /* ${type.kind} */`;
}

/** A word to end a heredoc with, which none of its lines is. */
export function delimiterFor(lines: readonly string[]): string {
  const taken = new Set(lines.map((line) => line.trim()));
  let delimiter = "EOT";
  while (taken.has(delimiter)) delimiter += "_";
  return delimiter;
}

function heredoc(text: string, margin: string): string {
  const lines = printable(text).split("\n");
  const delimiter = delimiterFor(lines);
  return [`${margin === "" ? "<<" : "<<-"}${delimiter}`, ...lines, delimiter].join(`\n${margin}`);
}

/** A type as the console prints it for `type(…)`. */
export function renderType(type: Type, margin = ""): string {
  const inner = `${margin}    `;
  if (isCollectionType(type)) {
    const { kind, element } = type;
    if (element.kind !== "object" && element.kind !== "tuple") return `${kind}(${renderType(element, margin)})`;
    return bracketed(`${kind}(`, [`${renderType(element, inner)},`], ")", margin, inner);
  }
  if (type.kind === "tuple") {
    const lines = type.elements.map((element) => `${renderType(element, inner)},`);
    return bracketed("tuple([", lines, "])", margin, inner);
  }
  if (type.kind !== "object") return type.kind;
  const lines = [...type.attributes].map(([name, part]) => `${printable(name)}: ${renderType(part, inner)},`);
  return bracketed("object({", lines, "})", margin, inner);
}

/** A state's outputs by name, one `name = value` each, with `<sensitive>` for the value of a sensitive one. */
export const renderOutputs = (outputs: ReadonlyMap<string, StoredOutput>): string =>
  [...outputs]
    .sort(([a], [b]) => compareStrings(a, b))
    .map(([name, { value, sensitive }]) => `${printable(name)} = ${sensitive ? "<sensitive>" : renderValue(value)}`)
    .join("\n");
