const UNPRINTABLE_OR_SPECIAL = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const NOT_PLAIN_ASCII = /[^ !#-[\]-~]/;

const COMMON_ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  "\\": "\\\\",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};
const GO_ESCAPES: Readonly<Record<string, string>> = { "\x07": "\\a", "\b": "\\b", "\f": "\\f", "\v": "\\v" };

const hex = (point: number, width: number) => point.toString(16).padStart(width, "0");

function unicodeEscape(character: string): string {
  const point = character.codePointAt(0) as number;
  return point > 0xffff ? `\\U${hex(point, 8)}` : `\\u${hex(point, 4)}`;
}

function goEscape(character: string): string {
  const unit = character.charCodeAt(0);
  return GO_ESCAPES[character] ?? (unit < 0x80 ? `\\x${hex(unit, 2)}` : unicodeEscape(character));
}

function escapeWith(text: string, escapeRare: (character: string) => string): string {
  if (!NOT_PLAIN_ASCII.test(text)) return text;
  return text.replace(UNPRINTABLE_OR_SPECIAL, (character) => COMMON_ESCAPES[character] ?? escapeRare(character));
}

/** A quoted string in native syntax that reads back as `text`. Control characters are escaped. */
export function quoteString(text: string): string {
  return `"${escapeWith(text, unicodeEscape).replace(/[$%](?=\{)/g, "$&$&")}"`;
}

/** A string as Go's `%q` writes it. */
export function quoteAsGo(text: string): string {
  return `"${escapeWith(text, goEscape)}"`;
}

const ASCII_IDENTIFIER = /^[A-Za-z_][\w-]*$/;

/** Whether a key is safe to write without quotes. */
export function isPlainName(key: string): boolean {
  return ASCII_IDENTIFIER.test(key);
}
