// For Terrace's own packages. Anything here may change in any release.
export { blockOf } from "./resource.ts";
