/** Styles text for a terminal, or leaves it as it is. */
export type Paint = Readonly<Record<"bold" | "dim" | "red" | "green" | "yellow" | "cyan", (text: string) => string>>;

const ansi = (on: number, off: number) => (text: string) => (text === "" ? "" : `\x1b[${on}m${text}\x1b[${off}m`);
const unchanged = (text: string): string => text;

/** With ANSI escape sequences. */
export const coloured: Paint = {
  bold: ansi(1, 22),
  dim: ansi(90, 39),
  red: ansi(31, 39),
  green: ansi(32, 39),
  yellow: ansi(33, 39),
  cyan: ansi(36, 39),
};

/** Without any. */
export const plain: Paint = {
  bold: unchanged,
  dim: unchanged,
  red: unchanged,
  green: unchanged,
  yellow: unchanged,
  cyan: unchanged,
};

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

const escaped = (character: string): string =>
  SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

// Control characters other than tab and line feed, and those that reverse the direction of text.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text from a user or a provider, with all that could drive a terminal escaped. Keeps tabs and line feeds. */
export const printable = (text: string): string => text.replace(CONTROLS, escaped);

/** Text in double quotes, on one line, and printable. */
export const quote = (text: string): string => `"${printable(text.replace(/["\\\n\t]/g, escaped))}"`;

/** Breaks a line at spaces to stay under `width`, with `indent` before each later row. A long word stays whole. */
export function fold(line: string, width: number | undefined, indent = ""): string {
  if (width === undefined) return line;
  let [folded, column] = ["", 0];
  for (const [, gap = "", word = ""] of line.matchAll(/( *)([^ ]+)/g)) {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour takes no room
    const length = word.replace(/\x1b\[\d+m/g, "").length;
    const breaks = column > indent.length && column + gap.length + length >= width;
    folded += (breaks ? `\n${indent}` : gap) + word;
    column = (breaks ? indent.length : column + gap.length) + length;
  }
  return folded;
}
