// For Terrace's own packages. Anything here may change in any release.

export { renderOperands } from "./assertion.ts";
export { renderComparison } from "./comparison.ts";
export { renderResource, withEchoesHidden } from "./resource.ts";
