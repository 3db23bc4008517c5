export { callFunction, returnTypeOf } from "./call.ts";
export type { CallContext, FunctionDefinition, Host, Parameter } from "./definition.ts";
export { defineOnValues } from "./definition.ts";
export { FunctionError } from "./error.ts";
export { define, Plain } from "./plain.ts";
export { findFunction, functionNames } from "./table.ts";
