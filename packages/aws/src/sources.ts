import { readFileSync } from "node:fs";
import { run } from "@terrace/system";
import type { AwsConfiguration, ClientConfig } from "./configuration.ts";

/** What signs a request. */
export interface Keys {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string | undefined;
  readonly expiration?: Date | undefined;
}

/** Keys that are simply written down need none of this. */
export const loadProviders = (): Promise<typeof import("@aws-sdk/credential-providers")> =>
  import("@aws-sdk/credential-providers");

/** For what the SDK can only take from the process. Going on would sign in with other settings than were asked for. */
function refuseOwnValues({ options }: AwsConfiguration, ...variables: string[]): void {
  const name = variables.find((name) => options.environment[name] && options.environment[name] !== process.env[name]);
  if (name) throw new Error(`for this way of signing in, ${name} must be the same as in the process's own environment`);
}

export function keysInEnvironment({ options: { environment } }: AwsConfiguration): Keys | undefined {
  const accessKeyId = environment.AWS_ACCESS_KEY_ID || environment.AWS_ACCESS_KEY;
  const secretAccessKey = environment.AWS_SECRET_ACCESS_KEY || environment.AWS_SECRET_KEY;
  if (!accessKeyId || !secretAccessKey) return undefined;
  return { accessKeyId, secretAccessKey, sessionToken: environment.AWS_SESSION_TOKEN || undefined };
}

export async function fromTokenFile(
  path: string,
  roleArn: string,
  session: string | undefined,
  sts: ClientConfig,
): Promise<Keys> {
  const webIdentityToken = readFileSync(path, "utf8").trim();
  return (await loadProviders()).fromWebToken({
    webIdentityToken,
    roleArn,
    roleSessionName: session,
    clientConfig: sts,
  })();
}

/** Runs a profile's `credential_process`, which may ask for a code. What it prints on standard output is never shown. */
export async function fromCommand({ options }: AwsConfiguration, command: string): Promise<Keys> {
  const [shell, flag] = process.platform === "win32" ? ["cmd", "/C"] : ["/bin/sh", "-c"];
  const { status, stdout, stderr } = await run(shell, [flag, command], {
    ...options,
    asksUser: true,
    windowsVerbatimArguments: true,
  });
  if (status !== 0) throw new Error(`credential_process failed: ${stderr.trim().slice(-1000) || `status ${status}`}`);
  try {
    const { Version, AccessKeyId, SecretAccessKey, SessionToken, Expiration } = JSON.parse(stdout);
    if (Version === 1 && AccessKeyId && SecretAccessKey) {
      const expiration = Expiration ? new Date(Expiration) : undefined;
      return { accessKeyId: AccessKeyId, secretAccessKey: SecretAccessKey, sessionToken: SessionToken, expiration };
    }
  } catch {
    // The parser's message would quote the keys.
  }
  throw new Error("credential_process did not print credentials of version 1");
}

/** A profile of `aws sso login` or `aws login`. The SDK finds and renews the token that those left in the home folder. */
export async function fromSession(aws: AwsConfiguration, profile: string, sts: ClientConfig): Promise<Keys> {
  const services = ["sso", "sso_oidc", "signin"];
  const endpoints = ["AWS_ENDPOINT_URL", ...services.map((service) => `AWS_ENDPOINT_URL_${service.toUpperCase()}`)];
  refuseOwnValues(aws, "HOME", "AWS_LOGIN_CACHE_DIRECTORY", ...endpoints);
  const ignoreConfiguredEndpointUrls = !services.some((service) => aws.endpoint(service));
  // Its service may be in another region, so it gets no more of our settings than these.
  const clientConfig = { requestHandler: sts.requestHandler, ignoreConfiguredEndpointUrls };
  return (await loadProviders()).fromIni({ ...aws.files, profile, clientConfig, parentClientConfig: sts })();
}

export const isInContainer = ({ options: { environment } }: AwsConfiguration): boolean =>
  !!(environment.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI || environment.AWS_CONTAINER_CREDENTIALS_FULL_URI);

export async function fromContainer(aws: AwsConfiguration): Promise<Keys> {
  // An empty text keeps the SDK from asking the process. Of each pair only one is given, or it prints a warning.
  const variable = (name: string): string => aws.options.environment[`AWS_CONTAINER_${name}`] ?? "";
  const [relative, tokenFile] = [variable("CREDENTIALS_RELATIVE_URI"), variable("AUTHORIZATION_TOKEN_FILE")];
  return (await loadProviders()).fromHttp({
    awsContainerCredentialsRelativeUri: relative,
    awsContainerCredentialsFullUri: relative ? "" : variable("CREDENTIALS_FULL_URI"),
    awsContainerAuthorizationTokenFile: tokenFile && aws.fileAt(tokenFile),
    awsContainerAuthorizationToken: tokenFile ? "" : variable("AUTHORIZATION_TOKEN"),
  })();
}

export async function fromInstance(aws: AwsConfiguration): Promise<Keys> {
  refuseOwnValues(aws, "AWS_EC2_METADATA_SERVICE_ENDPOINT", "AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE");
  return (await loadProviders()).fromInstanceMetadata({ profile: aws.profileName })();
}
