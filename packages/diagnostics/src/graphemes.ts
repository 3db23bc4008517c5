// Extended grapheme clusters by UAX #29 for Unicode 15.0. `Intl.Segmenter` follows a later version, and is quadratic.
// It is this low because both the formatter and the string functions measure text, and neither knows the other.
import { GRAPHEME_CLASSES } from "./grapheme-table.generated.ts";

type BreakClass = keyof typeof GRAPHEME_CLASSES | "LV" | "LVT" | "Other";

const MAY_JOIN = /[\u0300-\uffff\r]/;

let table: { start: number; end: number; name: BreakClass }[] | undefined;

function buildTable(): NonNullable<typeof table> {
  const ranges = [];
  for (const [name, encoded] of Object.entries(GRAPHEME_CLASSES)) {
    const steps = encoded.split(" ").map((step) => Number.parseInt(step, 36));
    for (let i = 0, end = 0; i < steps.length; i += 2) {
      const start = end + (steps[i] as number);
      end = start + (steps[i + 1] as number);
      ranges.push({ start, end, name: name as BreakClass });
    }
  }
  return ranges.sort((a, b) => a.start - b.start);
}

function classOf(point: number): BreakClass {
  if (point >= 0x20 && point < 0x7f) return "Other";
  if (point >= 0xac00 && point <= 0xd7a3) return (point - 0xac00) % 28 === 0 ? "LV" : "LVT";
  table ??= buildTable();
  for (let low = 0, high = table.length; low < high; ) {
    const middle = (low + high) >> 1;
    const range = table[middle] as (typeof table)[number];
    if (point < range.start) high = middle;
    else if (point >= range.end) low = middle + 1;
    else return range.name;
  }
  return "Other";
}

const attaches = (name: BreakClass) => name === "Extend" || name === "ZWJ" || name === "SpacingMark";
const standsAlone = (name: BreakClass) => name === "Control" || name === "CR" || name === "LF";

/** The rules that look at two neighbours only. */
function pairJoins(before: BreakClass, after: BreakClass): boolean {
  if (before === "CR" && after === "LF") return true;
  if (standsAlone(before) || standsAlone(after)) return false;
  if (attaches(after) || before === "Prepend") return true;
  if (before === "L") return after === "L" || after === "V" || after === "LV" || after === "LVT";
  if (before === "LV" || before === "V") return after === "V" || after === "T";
  return (before === "LVT" || before === "T") && after === "T";
}

function clusterEnd(text: string, start: number): number {
  let before: BreakClass | undefined;
  let inEmoji = false;
  let flagLetters = 0;
  let at = start;
  while (at < text.length) {
    const point = text.codePointAt(at) as number;
    const after = classOf(point);
    const joins =
      before === undefined ||
      pairJoins(before, after) ||
      (inEmoji && before === "ZWJ" && after === "Extended_Pictographic") ||
      (flagLetters === 1 && after === "Regional_Indicator");
    if (!joins) break;
    // Terraform is looser than the standard here: any mark may come between an emoji and its joiner.
    inEmoji = after === "Extended_Pictographic" || (inEmoji && attaches(after));
    flagLetters = after === "Regional_Indicator" ? flagLetters + 1 : 0;
    before = after;
    at += point > 0xffff ? 2 : 1;
  }
  return at;
}

/** Splits text into what the language counts as characters. */
export function graphemes(text: string): string[] {
  if (!MAY_JOIN.test(text)) return text.split("");
  const clusters = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = clusterEnd(text, start);
    clusters.push(text.slice(start, end));
  }
  return clusters;
}

/** The length of `graphemes(text)`, without building it. */
export function countGraphemes(text: string): number {
  if (!MAY_JOIN.test(text)) return text.length;
  let count = 0;
  for (let at = 0; at < text.length; at = clusterEnd(text, at)) count++;
  return count;
}

/** The first `count` characters of the text. */
export function takeGraphemes(text: string, count: number): string {
  if (!MAY_JOIN.test(text)) return text.slice(0, count);
  let end = 0;
  for (let taken = 0; taken < count && end < text.length; taken++) end = clusterEnd(text, end);
  return text.slice(0, end);
}
