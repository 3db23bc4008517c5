// For Terrace's own packages. Anything here may change in any release.

export { renderOperands } from "./assertion.ts";
export { withEchoesHidden } from "./resource.ts";
