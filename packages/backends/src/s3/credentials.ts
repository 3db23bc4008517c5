import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import type { S3ClientConfig } from "@aws-sdk/client-s3";
import { invalidSettings, type Settings } from "../settings.ts";
import type { Connection } from "./clients.ts";

type Credentials = NonNullable<S3ClientConfig["credentials"]>;

const SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1 };

const loadProviders = () => import("@aws-sdk/credential-providers");
const expandHome = (path: string): string => path.replace(/^~(?=[/\\])/, homedir());

/** Where the SDK finds the profile. */
export function profileFiles(settings: Settings) {
  settings.checkExclusive("shared_credentials_file", "shared_credentials_files");
  const only = (name: string): string | undefined => {
    const [first, ...others] = settings.texts(name);
    if (others.length > 0) throw invalidSettings(`Terrace supports only one file in "${name}".`);
    return first;
  };
  const keys = only("shared_credentials_files") ?? settings.text("shared_credentials_file");
  const config = only("shared_config_files");
  return {
    profile: settings.text("profile"),
    filepath: keys && expandHome(keys),
    configFilepath: config && expandHome(config),
  };
}

function roleIn(settings: Settings, group: string, ...arnVariables: string[]) {
  const duration = settings.text(`${group}.duration`);
  if (duration && !/^(\d+(\.\d+)?[hms])+$/.test(duration)) {
    throw invalidSettings(`The setting "${group}.duration" must be a duration such as 1h30m.`);
  }
  const parts = [...(duration ?? "").matchAll(/([\d.]+)(\w)/g)];
  const seconds = parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (SECONDS[unit] ?? 0), 0);
  const arns = settings.texts(`${group}.policy_arns`).map((arn) => ({ arn }));
  return {
    RoleArn: settings.required(`${group}.role_arn`, ...arnVariables),
    RoleSessionName: settings.text(`${group}.session_name`, ...(arnVariables.length ? ["AWS_ROLE_SESSION_NAME"] : [])),
    DurationSeconds: Math.round(seconds) || undefined,
    Policy: settings.text(`${group}.policy`),
    PolicyArns: arns.length > 0 ? arns : undefined,
  };
}

async function webIdentity(settings: Settings, sts: Connection): Promise<Credentials> {
  const group = "assume_role_with_web_identity";
  settings.checkExclusive(`${group}.web_identity_token`, `${group}.web_identity_token_file`);
  const role = roleIn(settings, group, "AWS_ROLE_ARN");
  const token = settings.text(`${group}.web_identity_token`);
  const file = token ? "" : settings.required(`${group}.web_identity_token_file`, "AWS_WEB_IDENTITY_TOKEN_FILE");
  const { fromWebToken } = await loadProviders();
  // The file is read at each renewal, as its token expires too.
  return async () =>
    fromWebToken({
      webIdentityToken: token ?? readFileSync(expandHome(file), "utf8").trim(),
      roleArn: role.RoleArn,
      roleSessionName: role.RoleSessionName,
      durationSeconds: role.DurationSeconds,
      policy: role.Policy,
      policyArns: role.PolicyArns,
      clientConfig: sts,
    })();
}

/** In Terraform's order, which differs from the SDK's: keys in the environment win over `AWS_PROFILE`. */
async function ownCredentials(settings: Settings, sts: Connection): Promise<Credentials> {
  const env = settings.surroundings.environment;
  const files = profileFiles(settings);
  if (settings.has("assume_role_with_web_identity")) return webIdentity(settings, sts);
  if (settings.text("access_key") || settings.text("secret_key")) {
    const [accessKeyId, secretAccessKey] = [settings.required("access_key"), settings.required("secret_key")];
    return { accessKeyId, secretAccessKey, sessionToken: settings.text("token") };
  }
  if (!files.profile && env.AWS_ACCESS_KEY_ID && env.AWS_SECRET_ACCESS_KEY) {
    const sessionToken = env.AWS_SESSION_TOKEN || undefined;
    return { accessKeyId: env.AWS_ACCESS_KEY_ID, secretAccessKey: env.AWS_SECRET_ACCESS_KEY, sessionToken };
  }
  const providers = await loadProviders();
  // A profile may sign in through another service, in another region.
  const options = { ...files, clientConfig: { requestHandler: sts.requestHandler }, parentClientConfig: sts };
  if (files.profile || env.AWS_PROFILE) return providers.fromIni(options);
  const inContainer = env.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI || env.AWS_CONTAINER_CREDENTIALS_FULL_URI;
  // The chain asks the instance's metadata service only outside a container.
  if (inContainer || !settings.flag("skip_metadata_api_check")) return providers.fromNodeProviderChain(options);
  return env.AWS_WEB_IDENTITY_TOKEN_FILE ? providers.fromTokenFile(options) : providers.fromIni(options);
}

export async function credentialsFor(settings: Settings, sts: Connection): Promise<Credentials> {
  const masterCredentials = await ownCredentials(settings, sts);
  if (!settings.has("assume_role")) return masterCredentials;
  const tags = settings.pairs("assume_role.tags").map(([Key, Value]) => ({ Key, Value }));
  const transitive = settings.texts("assume_role.transitive_tag_keys");
  const params = {
    ...roleIn(settings, "assume_role"),
    ExternalId: settings.text("assume_role.external_id"),
    SourceIdentity: settings.text("assume_role.source_identity"),
    Tags: tags.length > 0 ? tags : undefined,
    TransitiveTagKeys: transitive.length > 0 ? transitive : undefined,
  };
  return (await loadProviders()).fromTemporaryCredentials({ masterCredentials, params, clientConfig: sts });
}
