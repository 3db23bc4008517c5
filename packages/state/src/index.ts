export { sameContent } from "./compare.ts";
export { decodeState } from "./decode.ts";
export { encodeState } from "./encode.ts";
export type { Intent, JournalRecord } from "./journal.ts";
export { encodeRecord, Replay } from "./journal.ts";
export type { StoredPath, StoredStep } from "./paths.ts";
export { fromStoredPaths, toStoredPaths } from "./paths.ts";
export type { CheckResult, CheckStatus, ExtraFields, StoredInstance, StoredObject, StoredOutput } from "./state.ts";
export { State } from "./state.ts";
