export { type ApplyRequest, apply } from "./apply/apply.ts";
export { type ConsoleResult, type ConsoleSession, openConsole } from "./console.ts";
export type { EngineEvent, Environment, LocalCommand } from "./environment.ts";
export { importObject } from "./import-object.ts";
export { type PlanResult, plan } from "./plan/plan.ts";
export { nextRound, type PlanRequest } from "./plan/request.ts";
export { loadSchemas } from "./program/schemas.ts";
export { validate } from "./validate.ts";
