import type { SourceFile } from "@terrace/diagnostics";
import { layOut } from "../format/layout.ts";
import { linesOf } from "../format/words.ts";
import { marginAt } from "./lines.ts";

/** A body between braces. It indents by words, so that the lines of a heredoc stay as they are. */
export function braced(content: SourceFile, margin: string, ending: string): string {
  if (content.text.trim() === "") return "{}";
  const laidOut = { ...content, text: layOut(content) };
  const lines = linesOf(laidOut).slice(0, -1);
  const texts = lines.map((line) => {
    const [first, last] = [line[0], line.at(-2)];
    return first && last
      ? `${margin}  ${marginAt(laidOut.text, first.start)}${laidOut.text.slice(first.start, last.end)}`
      : "";
  });
  return ["{", ...texts, `${margin}}`].join(ending);
}
