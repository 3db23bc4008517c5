import type { Part } from "@terrace/analysis";
import type { MarkupContent, MarkupKind } from "vscode-languageserver";

/** Only what could begin markup or a link is escaped, since some editors show the backslashes. */
const escaped = (text: string): string =>
  text
    .replace(/[\\`*[\]<>~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\$(?=\()/gu, "\\$&")
    .replace(/^[ \t]+/gm, "")
    .replace(/^[#+=-]/gm, "\\$&")
    .replace(/^(\d+)([.)])/gm, "$1\\$2");

/** The fence is longer than any run of backticks inside. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}terraform\n${text}\n${fence}`;
}

/** The parts in the first form that the client lists. In either, what users wrote is shown as it is. */
export function markupOf(parts: readonly Part[], formats: readonly MarkupKind[] = []): MarkupContent {
  if (formats[0] !== "markdown") return { kind: "plaintext", value: parts.map(({ text }) => text).join("\n\n") };
  const value = parts.map(({ kind, text }) => (kind === "code" ? fenced(text) : escaped(text))).join("\n\n");
  return { kind: "markdown", value };
}
