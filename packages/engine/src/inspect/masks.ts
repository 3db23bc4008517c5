import { deepMarks, isMapping, isOpen, isSequence, JsonNumber, Numbers, toPlain, type Value } from "@terrace/values";

/** JSON data. A number that JavaScript would round is a `JsonNumber`. */
export type Data = null | boolean | string | number | JsonNumber | Data[] | { [key: string]: Data };

/** Has the shape of some data, with `true` where a part is left out. An object lists only keys that lead to a `true`. */
export type Mask = boolean | Mask[] | { [key: string]: Mask };

/** Data, and why parts of it are missing. In a list, a part that is left out is null. */
export interface Masked {
  readonly value: Data | undefined;
  readonly unknown: Mask;
  /** Sensitive or ephemeral. */
  readonly sensitive: Mask;
}

export function masked(value: Value): Masked {
  // An object without some of its keys would look complete.
  if (value.kind === "unknown" || isOpen(value))
    return { value: undefined, unknown: true, sensitive: deepMarks(value) !== 0 };
  if (value.marks !== 0) return { value: undefined, unknown: false, sensitive: true };
  if (isSequence(value)) {
    const items = value.items.map(masked);
    const mask = (kind: "unknown" | "sensitive"): Mask =>
      items.some((item) => item[kind]) && items.map((item) => item[kind]);
    return { value: items.map((item) => item.value ?? null), unknown: mask("unknown"), sensitive: mask("sensitive") };
  }
  if (!isMapping(value)) return { value: scalar(value), unknown: false, sensitive: false };
  const data: [string, Data][] = [];
  const unknown: [string, Mask][] = [];
  const sensitive: [string, Mask][] = [];
  for (const [key, child] of value.entries) {
    const part = masked(child);
    if (part.value !== undefined) data.push([key, part.value]);
    if (part.unknown) unknown.push([key, part.unknown]);
    if (part.sensitive) sensitive.push([key, part.sensitive]);
  }
  const mask = (entries: [string, Mask][]): Mask => entries.length > 0 && Object.fromEntries(entries);
  return { value: Object.fromEntries(data), unknown: mask(unknown), sensitive: mask(sensitive) };
}

function scalar(value: Value): Data {
  const plain = toPlain(value);
  if (typeof plain === "bigint") return new JsonNumber(String(plain));
  return value.kind === "number" && Numbers.isInfinite(value.value) ? Numbers.format(value.value) : (plain as Data);
}
