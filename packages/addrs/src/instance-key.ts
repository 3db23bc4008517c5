/** A `count` index, a `for_each` key, or nothing for a block that has neither. */
export type InstanceKey = number | string | undefined;

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  '"': '\\"',
  "\\": "\\\\",
  "${": "$${",
  "%{": "%%{",
};

function escapeSequence(found: string): string {
  const code = found.codePointAt(0) as number;
  const [letter, digits] = code > 0xffff ? ["U", 8] : ["u", 4];
  return SHORT_ESCAPES[found] ?? `\\${letter}${code.toString(16).padStart(digits, "0")}`;
}

function quote(text: string): string {
  if (/^[ !#&-[\]-~]*$/.test(text)) return `"${text}"`;
  return `"${text.replace(/["\\]|[$%]\{|[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu, escapeSequence)}"`;
}

/** A key as it follows a name: nothing, `[0]` or `["a"]`. Characters that do not print are escaped. */
export const formatKey = (key: InstanceKey): string =>
  key === undefined ? "" : `[${typeof key === "number" ? key : quote(key)}]`;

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
