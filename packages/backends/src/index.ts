/** @deprecated Import it from `@terrace/system`. */
export { writePrivateFile } from "@terrace/system";
export type { Backend, LockOptions, StateStore, StoredState, UnsavedState } from "./backend.ts";
export type { Cipher, Seal } from "./cipher.ts";
export type { BackendKind, OpenOptions, StatePaths } from "./kinds/kinds.ts";
export { backendKind } from "./kinds/kinds.ts";
export type { LocalSettings } from "./kinds/local/backend.ts";
export { localBackend } from "./kinds/local/backend.ts";
export { checkWorkspaceName, DEFAULT_WORKSPACE } from "./workspace.ts";
