export type { Diagnostic, ValueNote } from "./diagnostic.ts";
export { DiagnosticError, error, hasErrors, isDiagnosticError, messageOf, warning } from "./diagnostic.ts";
export { limits } from "./limits.ts";
export type { Position, Range, SourceFile } from "./source.ts";
export { lineRange, placeOf, positionAt, span, textOf } from "./source.ts";
export { didYouMean, suggest } from "./suggest.ts";
