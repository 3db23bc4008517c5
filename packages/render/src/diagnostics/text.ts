import { type Diagnostic, lineRange, positionAt, type Range } from "@terrace/diagnostics";
import { fold, type Paint, plain, printable } from "../style.ts";
import { type Conceals, type Snippet, snippetOf } from "./snippet.ts";

const MOST_LINES = 6;
const CHARACTERS_AROUND = 100;
const LEAST_ROOM = 20;
/** Warnings with the same title, past which the rest are only counted. */
const MOST_ALIKE = 3;

/** How diagnostics are laid out, and which source lines they must not show. */
export interface DiagnosticOptions {
  readonly paint?: Paint | undefined;
  /** Wraps titles and details, and cuts source lines, at this many columns. */
  readonly width?: number | undefined;
  readonly conceals?: Conceals | undefined;
  /** One line for each diagnostic. */
  readonly compact?: boolean | undefined;
}

/** Renders diagnostics for a person, each after an empty line. Repeats are dropped, and floods of warnings counted. */
export function renderDiagnostics(diagnostics: readonly Diagnostic[], options: DiagnosticOptions = {}): string {
  const { paint = plain, compact } = options;
  const seen = new Set<string>();
  const alike = new Map<string, number>();
  const parts: string[] = [];
  for (const diagnostic of diagnostics) {
    const { severity, summary, detail, range, address, values } = diagnostic;
    const identity = JSON.stringify([severity, summary, detail, range?.file.name, range?.start, address, values]);
    if (seen.has(identity)) continue;
    seen.add(identity);
    if (severity === "warning") {
      const count = (alike.get(summary) ?? 0) + 1;
      alike.set(summary, count);
      // The text of a failed check is the user's own, and each one matters.
      if (count > MOST_ALIKE && !summary.startsWith("Check block")) continue;
      if (count > MOST_ALIKE) alike.set(summary, MOST_ALIKE);
    }
    const place = range ? ` (${printable(placeIn(range))})` : "";
    parts.push(compact ? `${titleOf(diagnostic, paint)}${place}\n` : `\n${renderDiagnostic(diagnostic, options)}\n`);
  }
  for (const [summary, count] of alike) {
    if (count <= MOST_ALIKE) continue;
    parts.push(`${compact ? "" : "\n"}${paint.dim(`(and ${count - MOST_ALIKE} more of "${printable(summary)}")`)}\n`);
  }
  return parts.join("");
}

const placeIn = (range: Range): string => `${range.file.name} line ${positionAt(range.file, range.start).line}`;

function titleOf({ severity, summary }: Diagnostic, paint: Paint): string {
  return paint.bold(`${severity === "error" ? paint.red("Error:") : paint.yellow("Warning:")} ${printable(summary)}`);
}

function renderDiagnostic(diagnostic: Diagnostic, { paint = plain, width, conceals }: DiagnosticOptions): string {
  const { range, address, values = [], detail } = diagnostic;
  const where: string[] = [];
  if (address) where.push(`  with ${printable(address)},`);
  if (range) {
    const snippet = diagnostic.concealed ? undefined : snippetOf(range, conceals);
    const place = printable(`${placeIn(range)}${snippet?.context ? `, in ${snippet.context}` : ""}`);
    const colour = diagnostic.severity === "error" ? paint.red : paint.yellow;
    if (snippet) where.push(`  on ${place}:`, ...renderSnippet(snippet, range, colour, paint, width));
    else where.push(`  on ${place}${range.file.text === "" ? "" : " (not shown, as it may hold a secret)"}`);
  }
  for (const { traversal, statement } of values) {
    where.push(`    ${paint.dim("│")} ${paint.bold(printable(traversal))} ${printable(statement)}`);
  }
  const parts = [wrap(titleOf(diagnostic, paint), width), where.join("\n"), wrap(printable(detail), width)];
  return parts.filter((part) => part !== "").join("\n\n");
}

function renderSnippet(
  snippet: Snippet,
  range: Range,
  colour: Paint["red"],
  paint: Paint,
  width = Number.POSITIVE_INFINITY,
): string[] {
  const { file } = range;
  const show = (from: number, to: number): string => printable(file.text.slice(from, to)).replaceAll("\t", "  ");
  const rows: string[] = [];
  for (let number = snippet.firstLine; ; number++) {
    const line = lineRange(file, number);
    const start = Math.min(Math.max(range.start, line.start), line.end);
    const label = `${String(number).padStart(4)}: `;
    // A line that the terminal wraps would part from its pointer. Two columns are kept for the ellipses.
    const fits = label.length + show(line.start, line.end).length < width;
    const room = fits ? Number.POSITIVE_INFINITY : Math.max(LEAST_ROOM, width - label.length - 3);
    const end = Math.max(start, Math.min(range.end, line.end, start + Math.min(room, 2 * CHARACTERS_AROUND)));
    const lead = Math.max(Math.ceil((room - (end - start)) / 2), room - (line.end - start));
    const from = Math.max(line.start, start - Math.min(lead, CHARACTERS_AROUND));
    const to = Math.min(line.end, end + CHARACTERS_AROUND, from + room);
    const before = `${from > line.start ? "…" : ""}${show(from, start)}`;
    const marked = show(start, end);
    rows.push(`${paint.dim(label)}${before}${paint.bold(marked)}${show(end, to)}${to < line.end ? "…" : ""}`);
    if (line.end >= snippet.lines.end) {
      const pointer = colour("^".repeat(Math.max(1, [...marked].length)));
      return rows.length > 1 ? rows : [...rows, `${" ".repeat(label.length + [...before].length)}${pointer}`];
    }
    if (rows.length === MOST_LINES) return [...rows, paint.dim("      …")];
  }
}

/** Indented lines are examples or lists, and stay as they are. */
const wrap = (text: string, width: number | undefined): string =>
  width === undefined ? text : text.replace(/^\S.*$/gm, (line) => fold(line, width));
