import { type Diagnostic, positionAt, type SourceFile } from "@terrace/diagnostics";
import type { Expression, Step } from "@terrace/parser";

/** As UTF-8 would hold it: half a surrogate pair becomes U+FFFD. */
export function sourceOf(name: string, text: string): SourceFile {
  if (typeof text !== "string") throw new TypeError(`The content of ${name} must be a string.`);
  return { name: String(name), text: /[\ud800-\udfff]/.test(text) ? text.replace(/\p{Surrogate}/gu, "\ufffd") : text };
}

/** `file:line,column-column: Summary; Detail`, which is the form that callers pick errors apart by. */
export function describe({ summary, detail, range }: Diagnostic): string {
  if (!range) return `${summary}; ${detail}`;
  const [start, end] = [positionAt(range.file, range.start), positionAt(range.file, range.end)];
  const place = `${start.line},${start.column}-${end.line === start.line ? "" : `${end.line},`}${end.column}`;
  return `${range.file.name}:${place}: ${summary}; ${detail}`;
}

/** Whether a step is a name, or an index that is written as a constant. */
export const isStatic = (step: Step): boolean =>
  step.kind === "attribute" || (step.kind === "index" && ["literal", "number"].includes(step.key.kind));

/** Whether a key of an object is a name without quotes. */
export const isBareKey = (key: Expression): boolean =>
  key.kind === "literal" && !/["<]/.test(key.file.text.charAt(key.start));
