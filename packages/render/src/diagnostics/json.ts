import { type Diagnostic, type Position, positionAt, type Range, textOf } from "@terrace/diagnostics";
import { type Conceals, snippetOf } from "./snippet.ts";

/** A diagnostic in the form of Terraform's `-json` output. */
export type DiagnosticJson = {
  severity: "error" | "warning";
  summary: string;
  detail: string;
  address?: string | undefined;
  range?: { filename: string; start: Pick<Position, keyof Position>; end: Pick<Position, keyof Position> } | undefined;
  snippet?: ReturnType<typeof snippetToJson>;
};

type Json = string | number | boolean | null | Json[] | { [name: string]: Json };

/** Past this length a line is data, and each diagnostic in it would repeat all of it. */
const LONGEST_SNIPPET = 20_000;

function snippetToJson(range: Range, { values = [], call }: Diagnostic, conceals: Conceals | undefined) {
  const snippet = snippetOf(range, conceals);
  if (!snippet || snippet.lines.end - snippet.lines.start > LONGEST_SNIPPET) return undefined;
  const { file, start, end } = snippet.lines;
  const bytesTo = (offset: number): number =>
    positionAt(file, Math.min(offset, end)).byte - positionAt(file, start).byte;
  return {
    context: snippet.context ?? null,
    code: textOf(snippet.lines),
    start_line: snippet.firstLine,
    highlight_start_offset: bytesTo(range.start),
    highlight_end_offset: bytesTo(range.end),
    values: values.map(({ traversal, statement }) => ({ traversal, statement })),
    ...(call && { function_call: { called_as: call.name, signature: JSON.parse(call.signatureJson) as Json } }),
  };
}

/** Gives a diagnostic's JSON form, with a snippet unless it is `concealed` or `conceals` forbids one. */
export function diagnosticToJson(diagnostic: Diagnostic, conceals?: Conceals): DiagnosticJson {
  const { severity, summary, detail, address, range } = diagnostic;
  if (!range) return { severity, summary, detail, address };
  const [start, end] = [positionAt(range.file, range.start), positionAt(range.file, range.end)];
  const snippet = diagnostic.concealed ? undefined : snippetToJson(range, diagnostic, conceals);
  return { severity, summary, detail, address, range: { filename: range.file.name, start, end }, snippet };
}
