// For Terrace's own packages. Anything here may change in any release.

export { renderComparison } from "./comparison.ts";
export { withEchoesHidden } from "./resource.ts";
