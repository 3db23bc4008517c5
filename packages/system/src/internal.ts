// For Terrace's own packages. Anything here may change in any release.
export { tryMarkFile, unmarkFile } from "./lock.ts";
export { startPiped } from "./piped.ts";
