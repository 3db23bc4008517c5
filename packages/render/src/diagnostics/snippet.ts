import { lineRange, positionAt, type Range, type SourceFile } from "@terrace/diagnostics";
import { parse } from "@terrace/parser";

/** Tells whether source lines must not be shown, as they may hold a secret. */
export type Conceals = (lines: Range) => boolean;

/** The whole lines that a range touches. */
export interface Snippet {
  readonly lines: Range;
  readonly firstLine: number;
  /** The header of the top-level block around them, such as `resource "a" "b"`. */
  readonly context: string | undefined;
}

interface Outline {
  readonly start: number;
  readonly end: number;
  readonly header: string;
}

const outlines = new WeakMap<SourceFile, readonly Outline[]>();

function outlineOf(file: SourceFile): readonly Outline[] {
  let outline = outlines.get(file);
  if (!outline) {
    const body =
      file.name.endsWith(".tf") || file.name.endsWith(".tofu") ? parse(file.text, file.name).body : undefined;
    outline = (body?.kind === "native" ? body.blocks : []).map(({ start, end, type, labels }) => ({
      start,
      end,
      header: [type, ...labels.map((label) => JSON.stringify(label))].join(" "),
    }));
    outlines.set(file, outline);
  }
  return outline;
}

export function snippetOf(range: Range, conceals: Conceals | undefined): Snippet | undefined {
  const { file, start, end } = range;
  const firstLine = positionAt(file, start).line;
  const lastLine = positionAt(file, Math.max(start, end - 1)).line;
  const lines = { file, start: lineRange(file, firstLine).start, end: lineRange(file, lastLine).end };
  if (file.text === "" || conceals?.(lines)) return undefined;
  const context = outlineOf(file).find((block) => block.start <= start && start < block.end)?.header;
  return { lines, firstLine, context };
}
