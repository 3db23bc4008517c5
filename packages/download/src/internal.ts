// For Terrace's own packages. Anything here may change in any release.
export { objectSetting } from "./hosts/cli-files.ts";
