import { quote } from "@terrace/parser";

/** A `count` index, a `for_each` key, or nothing for a block that has neither. */
export type InstanceKey = number | string | undefined;

const NEEDS_NO_ESCAPE = /^[ !#&-[\]-~]*$/;

const quoteKey = (text: string): string => (NEEDS_NO_ESCAPE.test(text) ? `"${text}"` : quote(text));

/** A key as it follows a name: nothing, `[0]` or `["a"]`. Characters that do not print are escaped. */
export const formatKey = (key: InstanceKey): string =>
  key === undefined ? "" : `[${typeof key === "number" ? key : quoteKey(key)}]`;

/** Orders by code point, which `<` does not do past U+FFFF. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** No key comes first, then indexes, then names. */
export function compareKeys(a: InstanceKey, b: InstanceKey): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? -1 : 1;
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  return typeof b === "number" ? 1 : compareText(a, b);
}
