import { type PlainRange, plainRange, quietRange } from "./quiet-range.ts";
import type { Range } from "./source.ts";

/** What a reference held when an expression failed, such as `var.port` and `is "eighty"`. Never a sensitive value. */
export interface ValueNote {
  readonly traversal: string;
  readonly statement: string;
}

/** An error or a warning, as data. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** A short title, without a full stop. */
  readonly summary: string;
  /** The cause and what to do about it, in sentences. */
  readonly detail: string;
  /** Its `file` can be read, but is left out of logs, JSON, clones and `{ ...range }`. Copy it with `span`. */
  readonly range?: Range | undefined;
  /** The resource instance or provider that was being worked on. */
  readonly address?: string | undefined;
  readonly values?: readonly ValueNote[] | undefined;
  /** For a failed call, the function's name as it was written, and its signature as the JSON output has it. */
  readonly call?: { readonly name: string; readonly signatureJson: string } | undefined;
  /** The lines of `range` may have held a secret, which is now blank in its file. They are not to be shown. */
  readonly concealed?: boolean | undefined;
  /** For an "Internal error", what was thrown. Its stack belongs in a log, not in the message. It is not enumerable. */
  readonly cause?: unknown;
}

/** Makes an error. `range` may be a syntax node, of which only the place is kept. Neither text may hold a secret. */
export const error = (summary: string, detail: string, range?: Range): Diagnostic => ({
  severity: "error",
  summary,
  detail,
  range: range && quietRange(range),
});

/** As `error`, for something that stops nothing. */
export const warning = (summary: string, detail: string, range?: Range): Diagnostic => ({
  ...error(summary, detail, range),
  severity: "warning",
});

/** What was thrown may be circular, or hold a request with its credentials, so it is kept out of JSON and clones. */
export const withCause = (diagnostic: Diagnostic, cause: unknown): Diagnostic =>
  Object.defineProperty({ ...diagnostic }, "cause", { value: cause });

/** A diagnostic as JSON data, with no text of any file. */
export interface PlainDiagnostic extends Omit<Diagnostic, "range" | "cause"> {
  readonly range?: PlainRange | undefined;
}

/** The form to send or store. It is the same after `JSON.stringify` or `structuredClone`, and has no undefined field. */
export function plainDiagnostic({ range, cause: _, ...rest }: Diagnostic): PlainDiagnostic {
  const fields = Object.entries({ ...rest, range: range && plainRange(range) });
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined)) as unknown as PlainDiagnostic;
}

/** Whether any diagnostic is more than a warning. */
export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some((diagnostic) => diagnostic.severity === "error");

/** Thrown where no partial result makes sense, such as for an unreadable state. It is shown without a stack trace. */
export class DiagnosticError extends Error {
  override readonly name = "DiagnosticError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: Diagnostic | readonly Diagnostic[]) {
    const all = "severity" in diagnostics ? [diagnostics] : diagnostics;
    super(all.map(({ summary, detail }) => `${summary}: ${detail}`).join("\n"));
    this.diagnostics = all;
  }
}

/** Recognises a `DiagnosticError`, also one from another copy of this package. */
export const isDiagnosticError = (thrown: unknown): thrown is DiagnosticError =>
  thrown instanceof Error && thrown.name === "DiagnosticError";

/** The message of whatever was thrown, without its stack. It is as secret as the thrower left it. */
export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
