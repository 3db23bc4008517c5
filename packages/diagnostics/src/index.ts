export type { Diagnostic, ValueNote } from "./diagnostic.ts";
export { DiagnosticError, error, hasErrors, isDiagnosticError, messageOf, warning } from "./diagnostic.ts";
export { limits } from "./limits.ts";
export type { EditorPosition, Position, Range, SourceFile } from "./source.ts";
export { editorPositionAt, lineRange, offsetAt, placeOf, positionAt, span, textOf } from "./source.ts";
export { didYouMean, suggest } from "./suggest.ts";
