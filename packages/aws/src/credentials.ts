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

/** The credentials of the container or the instance that this runs in. */
async function fromMachine(aws: AwsConfiguration, { skipsInstance }: SignIn): Promise<Keys> {
  if (isInContainer(aws)) return fromContainer(aws);
  const where = aws.isProfileNamed ? `the profile "${aws.profileName}"` : "the shared files";
  const none = `no AWS credentials were found in the environment or ${where}`;
  const isDisabled = (aws.options.environment.AWS_EC2_METADATA_DISABLED || "false") !== "false";
  if (skipsInstance || isDisabled) throw new Error(none);
  return fromInstance(aws).catch((thrown) => {
    throw new Error(`${none}, and the instance gave none: ${messageOf(thrown)}`);
  });
}

/** What a profile gives by itself, before any role. Undefined if it names no way to sign in. */
function ownKeys(aws: AwsConfiguration, name: string, profile: Profile, sts: ClientConfig) {
  const written = keysIn(profile);
  if (written) return written;
  if (profile.aws_access_key_id) throw new Error(`the AWS profile "${name}" has no aws_secret_access_key`);
  if (profile.credential_source) return fromNamedSource(aws, profile.credential_source);
  if (SESSION_KEYS.some((key) => profile[key])) return fromSession(aws, name, sts);
  return profile.credential_process ? fromCommand(aws, profile.credential_process) : undefined;
}

/**
 * A profile's `role_arn` is assumed with the keys of its `source_profile`, or else with its own. `via` has the profiles whose
 * `source_profile` led here. Written keys end such a chain, as does a profile that is met again, which then has no role.
 */
async function fromProfile(aws: AwsConfiguration, name: string, given: SignIn, via: string[] = []): Promise<Keys> {
  const profile = aws.profiles[name];
  if (!profile) throw new Error(`there is no AWS profile "${name}"`);
  const { role_session_name, source_profile, web_identity_token_file } = profile;
  const role = via.includes(name) ? undefined : profile.role_arn;
  const sts = { ...given.sts, region: profile.region ?? given.sts.region };
  const written = keysIn(profile);
  if (role && web_identity_token_file && !written && !source_profile) {
    return fromTokenFile(aws.fileAt(web_identity_token_file), role, role_session_name, sts);
  }
  if (role && profile.mfa_serial)
    throw new Error(`the AWS profile "${name}" needs an MFA code, which cannot be asked for`);
  const hasSource = role && source_profile && !(written && via.length > 0);
  let keys = await (hasSource
    ? fromProfile(aws, source_profile, { ...given, sts }, [...via, name])
    : ownKeys(aws, name, profile, sts));
  if (!keys && via.includes(name)) throw new Error(`the AWS profile "${name}" is its own source`);
  if (!keys && (via.length > 0 || source_profile || web_identity_token_file)) {
    throw new Error(`the AWS profile "${name}" has no credentials`);
  }
  keys ??= await fromMachine(aws, given);
  if (!role) return keys;
  const params = {
    RoleArn: role,
    RoleSessionName: role_session_name,
    ExternalId: profile.external_id,
    DurationSeconds: Number(profile.duration_seconds ?? 3600),
  };
  return (await loadProviders()).fromTemporaryCredentials({ masterCredentials: keys, params, clientConfig: sts })();
}

async function signIn(aws: AwsConfiguration, options: SignIn): Promise<Keys> {
  const { profile, environment } = aws.options;
  if (profile) return fromProfile(aws, profile, options);
  const keys = keysInEnvironment(aws);
  if (keys) return keys;
  const { AWS_WEB_IDENTITY_TOKEN_FILE: tokenFile, AWS_ROLE_ARN: role, AWS_ROLE_SESSION_NAME: session } = environment;
  if (tokenFile && !role) throw new Error("AWS_WEB_IDENTITY_TOKEN_FILE is set, and AWS_ROLE_ARN is not");
  if (tokenFile && role) return fromTokenFile(aws.fileAt(tokenFile), role, session, options.sts);
  const hasProfile = aws.isProfileNamed || aws.profiles.default;
  return hasProfile ? fromProfile(aws, aws.profileName, options) : fromMachine(aws, options);
}

/**
 * The credentials of an environment, in Terraform's order: the `profile` option, the environment's keys, its web identity,
 * the profile that it names or the default one, the container, the instance. The first that is set up is used, and if it fails no
 * other is tried. Nothing happens before the first request; keys are then kept until five minutes before they expire.
 */
export function findCredentials(aws: AwsConfiguration, options: SignIn): Credentials {
  return memoize(
    () => signIn(aws, options),
    ({ expiration }) => expiration !== undefined && expiration.getTime() - Date.now() < RENEWAL_MS,
  );
}
