// For Terrace's own packages. Anything here may change in any release.
export { parseDuration } from "./formats/timestamp.ts";
