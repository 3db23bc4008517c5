const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

function escaped(found: string): string {
  if (found.endsWith("{")) return found.charAt(0) + found;
  const code = found.codePointAt(0) ?? 0;
  const [letter, digits] = code > 0xffff ? ["U", 8] : ["u", 4];
  return ESCAPES[found] ?? `\\${letter}${code.toString(16).padStart(digits, "0")}`;
}

/** A quoted string that reads back as exactly this text, with nothing interpolated. */
export const quote = (text: string): string => `"${text.replace(/[$%]\{|["\\\ufffd]|(?! )[\p{C}\p{Z}]/gu, escaped)}"`;
