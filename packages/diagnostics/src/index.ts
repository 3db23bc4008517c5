export type { Diagnostic, PlainDiagnostic, ValueNote } from "./diagnostic.ts";
export {
  DiagnosticError,
  error,
  hasErrors,
  isDiagnosticError,
  messageOf,
  plainDiagnostic,
  warning,
} from "./diagnostic.ts";
export { limits } from "./limits.ts";
export type { PlainRange } from "./quiet-range.ts";
export { plainRange } from "./quiet-range.ts";
export type { EditorPosition, Position, Range, SourceFile } from "./source.ts";
export { editorPositionAt, lineRange, offsetAt, placeOf, positionAt, span, textOf } from "./source.ts";
export { didYouMean, suggest } from "./suggest.ts";
