// For Terrace's own packages. Anything here may change in any release.
export { lineEndingOf } from "./edit/lines.ts";
export { beside, lift } from "./edit/moving.ts";
export { endOfComment } from "./scanner.ts";
export { applySplices, type Splice } from "./splice.ts";
export { parseNative } from "./structure.ts";
