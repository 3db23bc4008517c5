export type { DiagnosticJson } from "./json.ts";
export { diagnosticToJson } from "./json.ts";
export type { Conceals } from "./snippet.ts";
export type { DiagnosticOptions } from "./text.ts";
export { renderDiagnostics } from "./text.ts";
