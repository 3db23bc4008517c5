export type { Conceals, DiagnosticJson, DiagnosticOptions } from "./diagnostics/index.ts";
export { diagnosticToJson, renderDiagnostics } from "./diagnostics/index.ts";
export { renderDiagram } from "./diagram.ts";
export { renderExplanation } from "./explanation.ts";
export { renderPlan, summaryLine } from "./plan.ts";
export { renderState } from "./state.ts";
export type { Paint } from "./style.ts";
export { coloured, plain, printable } from "./style.ts";
export { renderOutputs, renderType, renderValue } from "./value.ts";
