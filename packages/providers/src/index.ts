export { builtInProvider } from "./built-in/provider.ts";
export type { ReadRemoteState } from "./built-in/remote-state.ts";
export { inProcessPool } from "./in-process-pool.ts";
export type {
  ApplyRequest,
  FunctionResult,
  InProcessProvider,
  Lease,
  ListedObject,
  ListRequest,
  MoveSource,
  PlanRequest,
  Provider,
  ProviderDiagnostic,
  ProviderObject,
  ProviderPool,
  Reply,
  StoredAttributes,
} from "./provider.ts";
export { schemasToJson } from "./schema-json.ts";
