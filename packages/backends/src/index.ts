export type { Backend, LockOptions, StateStore, StoredState } from "./backend.ts";
export { writePrivateFile } from "./files.ts";
export type { BackendKind, OpenOptions, StatePaths } from "./kinds.ts";
export { backendKind } from "./kinds.ts";
export type { LocalSettings } from "./local/backend.ts";
export { localBackend } from "./local/backend.ts";
export { checkWorkspaceName, DEFAULT_WORKSPACE } from "./workspace.ts";
