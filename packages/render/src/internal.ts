// For Terrace's own packages. Anything here may change in any release.

export { renderOperands } from "./assertion.ts";
export { renderResource, withEchoesHidden } from "./resource.ts";
export { renderComparison } from "./comparison.ts";
