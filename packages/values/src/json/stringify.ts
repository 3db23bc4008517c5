import { ValueError } from "../error.ts";
import { type JsonInput, JsonNumber, RawJson } from "./json.ts";
import { parseJson } from "./parse.ts";

const NEEDS_CARE = /[^ !#-%'-;=?-[\]-\u2027]/;
const UNSAFE_IN_HTML = /[<>&\u2028\u2029]/g;

/** A JSON string with Go's escapes, which include the characters that are special in HTML. */
function quoteJson(text: string): string {
  if (!NEEDS_CARE.test(text)) return `"${text}"`;
  return JSON.stringify(text).replace(
    UNSAFE_IN_HTML,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes JSON byte for byte as Go does: compact, or with one `indent` for each level. Keys keep their order. */
export function stringifyJson(data: JsonInput, indent = ""): string {
  return write(data, indent, indent === "" ? "" : "\n");
}

/** `margin` starts a new line at the current level; it is empty in compact output. */
function write(data: JsonInput, indent: string, margin: string): string {
  if (typeof data === "string") return quoteJson(data);
  if (typeof data === "number" && !Number.isFinite(data)) throw new ValueError("JSON cannot hold an infinite number");
  if (typeof data !== "object" || data === null) return String(data);
  if (data instanceof JsonNumber) return data.text;
  if (data instanceof RawJson) return indent === "" ? data.text : write(parseJson(data.text), indent, margin);

  const inner = margin + indent;
  const parts: string[] = [];
  if (Array.isArray(data)) {
    for (const item of data as readonly JsonInput[]) parts.push(write(item ?? null, indent, inner));
    return parts.length === 0 ? "[]" : `[${inner}${parts.join(`,${inner}`)}${margin}]`;
  }
  const colon = indent === "" ? ":" : ": ";
  const fields: Iterable<[string, JsonInput | undefined]> = data instanceof Map ? data : Object.entries(data);
  for (const [key, field] of fields) {
    if (field !== undefined) parts.push(quoteJson(key) + colon + write(field, indent, inner));
  }
  return parts.length === 0 ? "{}" : `{${inner}${parts.join(`,${inner}`)}${margin}}`;
}
