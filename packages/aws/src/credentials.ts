import { memoize } from "@smithy/core/config";
import { messageOf } from "@terrace/diagnostics";
import type { AwsConfiguration, ClientConfig, Profile } from "./configuration.ts";
import {
  fromCommand,
  fromContainer,
  fromInstance,
  fromSession,
  fromTokenFile,
  isInContainer,
  type Keys,
  keysInEnvironment,
  loadProviders,
} from "./sources.ts";

/** Gives the keys for a request. Rejects with an `Error` whose message is a clause, and holds no secret. */
export type Credentials = () => Promise<Keys>;

/** How to go about signing in. */
export interface SignIn {
  /** How to reach STS, for a role. */
  readonly sts: ClientConfig;
  /** Never asks the instance's metadata service, unless a profile says to. */
  readonly skipsInstance?: boolean | undefined;
}

const RENEWAL_MS = 300_000;
const SESSION_KEYS = ["sso_session", "sso_start_url", "login_session"];
const SIGN_IN_KEYS = ["aws_access_key_id", "role_arn", "credential_process", ...SESSION_KEYS];

function keysIn(profile: Profile): Keys | undefined {
  const { aws_access_key_id: accessKeyId, aws_secret_access_key: secretAccessKey, aws_session_token } = profile;
  return accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken: aws_session_token } : undefined;
}

async function fromNamedSource(aws: AwsConfiguration, source: string): Promise<Keys> {
  if (source === "EcsContainer") return fromContainer(aws);
  if (source === "Ec2InstanceMetadata") return fromInstance(aws);
  const keys = source === "Environment" && keysInEnvironment(aws);
  if (keys) return keys;
  throw new Error(`credential_source = ${source} gives no credentials`);
}

/** `via` has the profiles whose `source_profile` led here. At the end of such a chain, written keys come first. */
async function fromProfile(
  aws: AwsConfiguration,
  name: string,
  given: ClientConfig,
  via: string[] = [],
): Promise<Keys> {
  const profile = aws.profiles[name];
  if (!profile) throw new Error(`there is no AWS profile "${name}"`);
  const { role_arn, role_session_name, source_profile, credential_source, web_identity_token_file } = profile;
  const written = keysIn(profile);
  const assumesRole = role_arn && (source_profile || credential_source);
  if (written && (via.length > 0 || !assumesRole)) return written;
  if (via.includes(name)) throw new Error(`the AWS profile "${name}" is its own source`);

  const sts = { ...given, region: profile.region ?? given.region };
  if (assumesRole) {
    if (profile.mfa_serial) throw new Error(`the AWS profile "${name}" needs an MFA code, which cannot be asked for`);
    const masterCredentials = await (source_profile
      ? fromProfile(aws, source_profile, sts, [...via, name])
      : fromNamedSource(aws, credential_source ?? ""));
    const params = {
      RoleArn: role_arn,
      RoleSessionName: role_session_name,
      ExternalId: profile.external_id,
      DurationSeconds: Number(profile.duration_seconds ?? 3600),
    };
    return (await loadProviders()).fromTemporaryCredentials({ masterCredentials, params, clientConfig: sts })();
  }
  if (role_arn && web_identity_token_file) {
    return fromTokenFile(aws.fileAt(web_identity_token_file), role_arn, role_session_name, sts);
  }
  if (profile.credential_process) return fromCommand(aws, profile.credential_process);
  if (SESSION_KEYS.some((key) => profile[key])) return fromSession(aws, name, sts);
  if (credential_source) return fromNamedSource(aws, credential_source);
  throw new Error(`the AWS profile "${name}" has no credentials`);
}

async function signIn(aws: AwsConfiguration, { sts, skipsInstance }: SignIn): Promise<Keys> {
  const { profile, environment } = aws.options;
  const keys = profile ? undefined : keysInEnvironment(aws);
  if (keys) return keys;
  if (profile || environment.AWS_PROFILE) return fromProfile(aws, aws.profileName, sts);
  const { AWS_WEB_IDENTITY_TOKEN_FILE: tokenFile, AWS_ROLE_ARN: role, AWS_ROLE_SESSION_NAME: session } = environment;
  if (tokenFile && role) return fromTokenFile(aws.fileAt(tokenFile), role, session, sts);
  if (SIGN_IN_KEYS.some((key) => aws.profiles.default?.[key])) return fromProfile(aws, "default", sts);
  if (isInContainer(aws)) return fromContainer(aws);
  const none = "no AWS credentials were found in the environment or the shared files";
  if (skipsInstance || (environment.AWS_EC2_METADATA_DISABLED || "false") !== "false") throw new Error(none);
  return fromInstance(aws).catch((thrown) => {
    throw new Error(`${none}, and the instance gave none: ${messageOf(thrown)}`);
  });
}

/**
 * The credentials of an environment, in Terraform's order: the `profile` option, the environment's keys, `AWS_PROFILE`,
 * a web identity, the default profile, the container, the instance. The first that is set up is used, and if it fails no
 * other is tried. Nothing happens before the first request; keys are then kept until five minutes before they expire.
 */
export function findCredentials(aws: AwsConfiguration, options: SignIn): Credentials {
  return memoize(
    () => signIn(aws, options),
    ({ expiration }) => expiration !== undefined && expiration.getTime() - Date.now() < RENEWAL_MS,
  );
}
