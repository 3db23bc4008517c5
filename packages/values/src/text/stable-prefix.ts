import { graphemes } from "@terrace/diagnostics/internal";
import { normalize } from "./unicode.ts";

const SAFE_ENDINGS = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";

/** The part of a prefix that no continuation can change: a last letter might yet take an accent. */
export function stablePrefix(text: string): string {
  if (text === "") return text;
  const clusters = graphemes(normalize(text));
  const last = clusters.pop() ?? "";
  return clusters.join("") + (last.length === 1 && SAFE_ENDINGS.includes(last) ? last : "");
}
