// Values as the language writes them, cut to what can be read at a glance.
import type { Data, Mask, Masked } from "@terrace/engine";
import { JsonNumber, quoteString } from "@terrace/values";
import { keyText } from "../syntax/type-text.ts";

const MOST_ITEMS = 25;
const MOST_CHARACTERS = 400;
const WIDTH = 72;

/** At most `most` UTF-16 units, with no character cut in two. */
export const shortened = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;

const partOf = <Part>(whole: Data | Mask | undefined, key: string): Part | undefined =>
  typeof whole === "object" && whole !== null && Object.hasOwn(whole, key)
    ? (whole as Record<string, Part>)[key]
    : undefined;

/** With `margin` it may take several lines, each of which begins so. Without, it is on one. */
export function valueText({ value, unknown, sensitive }: Masked, margin?: string): string {
  if (sensitive === true) return "(sensitive value)";
  if (unknown === true || value === undefined) return "(unknown)";
  if (typeof value === "string") return quoteString(shortened(value, MOST_CHARACTERS));
  if (value instanceof JsonNumber) return shortened(value.text, MOST_CHARACTERS);
  if (value === null || typeof value !== "object") return String(value);
  const isList = Array.isArray(value);
  // An object lacks the keys whose values are hidden.
  const keys = isList ? Object.keys(value) : [...new Set([value, unknown, sensitive].flatMap(Object.keys))].sort();
  const inner = margin === undefined ? undefined : `${margin}  `;
  const items = keys.slice(0, MOST_ITEMS).map((key) => {
    const masks = { unknown: partOf<Mask>(unknown, key) ?? false, sensitive: partOf<Mask>(sensitive, key) ?? false };
    const text = valueText({ value: partOf<Data>(value, key), ...masks }, inner);
    return isList ? text : `${keyText(key)} = ${text}`;
  });
  if (keys.length > MOST_ITEMS) items.push(`… ${keys.length - MOST_ITEMS} more`);
  const oneLine = isList ? `[${items.join(", ")}]` : items.length > 0 ? `{ ${items.join(", ")} }` : "{}";
  if (inner === undefined || (oneLine.length + inner.length <= WIDTH && !oneLine.includes("\n"))) return oneLine;
  const lines = items.map((item) => `${inner}${item}${isList ? "," : ""}\n`).join("");
  return isList ? `[\n${lines}${margin}]` : `{\n${lines}${margin}}`;
}
