// The page draws on the thread that takes input, so it is never handed more than it can draw at once.
import type { Problem } from "@terrace/analysis";

const LONGEST_TEXT = 100_000;
const LONGEST_DETAIL = 4000;
const MOST_PROBLEMS = 50;

export const clipped = (text: string, most: number = LONGEST_TEXT): string =>
  text.length > most ? `${text.slice(0, most)}\n… and more, which is not shown.` : text;

/** Parts that are made only as far as they are shown. */
export function clippedParts(parts: Iterable<string>): string {
  let text = "";
  for (const part of parts) {
    text += `${part}\n`;
    if (text.length > LONGEST_TEXT) break;
  }
  return clipped(text.trim());
}

export function clippedProblems(problems: readonly Problem[]): Problem[] {
  const shown = problems
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .slice(0, MOST_PROBLEMS)
    .map((one) => ({
      ...one,
      summary: clipped(one.summary, LONGEST_DETAIL),
      detail: clipped(one.detail, LONGEST_DETAIL),
    }));
  const more = problems.length - shown.length;
  return more > 0 ? [...shown, { severity: "warning", summary: `${more} more are not shown`, detail: "" }] : shown;
}
