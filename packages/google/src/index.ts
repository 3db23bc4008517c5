export type { GoogleOptions } from "./sign-in.ts";
export { googleSignIn } from "./sign-in.ts";
export type { Authorize, Target } from "./source.ts";
