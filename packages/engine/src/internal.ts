// For Terrace's own packages. Anything here may change in any release.
export { masked } from "./inspect/masks.ts";
