// For Terrace's own packages. Anything here may change in any release.

export { type BlockGroup, type BlockSource, layoutOf } from "./bodies/layout.ts";
export { forEachElement } from "./loops.ts";
