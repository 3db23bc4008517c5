// For Terrace's own packages. Anything here may change in any release.
export { AWS_SIGN_IN, awsClientSettings } from "./kinds/s3/sign-in.ts";
