import { type Diagnostic, error, limits, type Range } from "@terrace/diagnostics";

/** Unwinds to the nearest place where parsing can go on. Not an `Error`, since it needs no stack trace. */
export class SyntaxFailure {
  readonly diagnostic: Diagnostic;

  constructor(summary: string, detail: string, range: Range) {
    this.diagnostic = error(summary, detail, range);
  }
}

/** The diagnostic of a caught failure. Anything else is thrown on. */
export function diagnosticOf(thrown: unknown): Diagnostic {
  if (thrown instanceof SyntaxFailure) return thrown.diagnostic;
  throw thrown;
}

export const tooDeep = (range: Range): SyntaxFailure =>
  new SyntaxFailure(
    "Nesting is too deep",
    `Brackets, blocks and templates can be nested up to the limit of ${limits.nesting} levels.`,
    range,
  );
