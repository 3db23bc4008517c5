// For Terrace's own packages. Anything here may change in any release.
export { withEchoesHidden } from "./resource.ts";
