export type { AwsOptions, ClientConfig } from "./configuration.ts";
export { AwsConfiguration } from "./configuration.ts";
export type { Credentials, SignIn } from "./credentials.ts";
export { findCredentials } from "./credentials.ts";
