// For Terrace's own packages. Anything here may change in any release.

export { renderOperands } from "./assertion.ts";
export { renderComparison } from "./comparison.ts";
export { queryEvent, renderFound } from "./query.ts";
export { renderResource, withEchoesHidden } from "./resource.ts";
export { actionEvent, actionLine, invocationName, plannedInvocationEvent, resourceFields } from "./stream.ts";
