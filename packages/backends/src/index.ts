/** @deprecated Import it from `@terrace/system`. */
export { writePrivateFile } from "@terrace/system";
export type { Backend, LockOptions, StateStore, StoredState } from "./backend.ts";
export type { BackendKind, OpenOptions, StatePaths } from "./kinds.ts";
export { backendKind } from "./kinds.ts";
export type { LocalSettings } from "./local/backend.ts";
export { localBackend } from "./local/backend.ts";
export { checkWorkspaceName, DEFAULT_WORKSPACE } from "./workspace.ts";
