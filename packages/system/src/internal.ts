// For Terrace's own packages. Anything here may change in any release.
export { linkOrCopyFolder } from "./files.ts";
export { forwardLines } from "./lines.ts";
export { tryMarkFile } from "./lock.ts";
export { startPiped } from "./piped.ts";
export { isSettled, stampOf } from "./stamp.ts";
