export { digest, digestFile } from "./digest.ts";
export { codeOf, OWNER_ONLY, readIfPresent, writeAtomically, writePrivateFile } from "./files.ts";
export { tryLockFile } from "./lock.ts";
export type { Ending, Finished, Started, StartOptions } from "./process.ts";
export { run, start } from "./process.ts";
export type { Environment, Surroundings, SurroundingsOptions } from "./surroundings.ts";
export { homeOf, pathIn, relativeMessage, surroundingsOf, temporaryDirectoryOf } from "./surroundings.ts";
