// For Terrace's own packages. Anything here may change in any release.
export { planJsonTexts } from "./json/plan.ts";
export { stateJsonTexts } from "./json/state.ts";
