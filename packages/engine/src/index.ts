export { type ApplyRequest, apply } from "./apply/apply.ts";
export type { ActionEvent, EngineEvent, Environment, LocalCommand } from "./environment.ts";
export { type ConsoleResult, type ConsoleSession, openConsole } from "./evaluate/console.ts";
export { importObject } from "./evaluate/import-object.ts";
export { type BlockDependencies, blockGraph } from "./explain/block-graph.ts";
export { explain, explainPlan } from "./explain/explain.ts";
export { type GraphViewRequest, graphView } from "./inspect/graph-view.ts";
export { type InspectOptions, inspect } from "./inspect/inspect.ts";
export { type InspectTreeRequest, inspectTree } from "./inspect/inspect-tree.ts";
export type {
  ArgumentRanges,
  InspectedModule,
  InspectedResource,
  InspectedValue,
  Inspection,
  LiveInspection,
  Located,
  PlacedValue,
  UnknownReason,
} from "./inspect/inspection.ts";
export type { Data, Mask, Masked } from "./inspect/masks.ts";
export { type PlanResult, plan } from "./plan/plan.ts";
export { nextRound, type PlanRequest } from "./plan/request.ts";
export { loadSchemas } from "./program/schemas.ts";
export { type QueryRequest, query } from "./query/query.ts";
export type { FoundObject, Search, SearchResult } from "./query/results.ts";
export type { RemoteConnection, RemoteLogin, RemoteSource, RemoteTask } from "./remote-task.ts";
export { validate } from "./validate/validate.ts";
