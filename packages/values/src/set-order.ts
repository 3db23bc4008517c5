// The order of a set decides the order of dynamic blocks and of `tolist`, so it must be Terraform's.
import { identical } from "./identical.ts";
import { isWhollyKnown, type Value } from "./model.ts";
import { compare } from "./numbers/arithmetic.ts";
import { formatAs } from "./numbers/formatting.ts";
import { quoteAsGo } from "./text/quote.ts";
import { compareStrings } from "./text/unicode.ts";

/**
 * The text by which compound set elements sort. Identical values have the same one, so it also serves as a hash;
 * but it keeps only ten digits of a number, so it is no identity.
 */
export function sortKey(value: Value): string {
  switch (value.kind) {
    case "unknown":
      return "?";
    case "null":
      return "~";
    case "bool":
      return value.value ? "T" : "F";
    case "string":
      return quoteAsGo(value.value);
    case "number":
      return Math.abs(value.value.small) < 1e10 ? String(value.value.small) : formatAs(value.value, "g", 10);
    case "map":
    case "object": {
      let text = "";
      for (const [key, child] of value.entries)
        text += `${value.kind === "map" ? `${quoteAsGo(key)}:` : ""}${sortKey(child)};`;
      return value.kind === "map" ? `{${text}}` : `<${text}>`;
    }
    default: {
      let text = "";
      for (const item of value.items) text += `${sortKey(item)};`;
      return value.kind === "tuple" ? `<${text}>` : `[${text}]`;
    }
  }
}

const rank = (value: Value) => (value.kind === "null" ? 2 : value.kind === "unknown" ? 1 : 0);

function comparePrimitives(a: Value, b: Value): number {
  if (a.kind === "string" && b.kind === "string") return compareStrings(a.value, b.value);
  if (a.kind === "number" && b.kind === "number") return compare(a.value, b.value);
  if (a.kind === "bool" && b.kind === "bool") return Number(a.value) - Number(b.value);
  return rank(a) - rank(b);
}

/** Sorts unmarked values of one type and drops repeats. Values with unknowns in them never merge. */
export function inSetOrder(items: readonly Value[], compound: boolean): readonly Value[] {
  if (items.length < 2) return items;
  if (!compound) {
    return items.toSorted(comparePrimitives).filter((item, i, all) => i === 0 || !repeats(item, all[i - 1] as Value));
  }
  const keyed = items.map((item) => ({ item, key: sortKey(item) }));
  keyed.sort((a, b) => rank(a.item) - rank(b.item) || compareStrings(a.key, b.key));
  const distinct: Value[] = [];
  let runKey: string | undefined;
  let run: Value[] = [];
  for (const { item, key } of keyed) {
    if (key !== runKey) {
      runKey = key;
      run = [];
    }
    if (isWhollyKnown(item) && run.some((other) => identical(item, other))) continue;
    run.push(item);
    distinct.push(item);
  }
  return distinct;
}

const repeats = (item: Value, other: Value) => item.kind !== "unknown" && identical(item, other);
