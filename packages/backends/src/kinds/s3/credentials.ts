import { readFileSync } from "node:fs";
import type { S3ClientConfig } from "@aws-sdk/client-s3";
import { type AwsConfiguration, type ClientConfig, findCredentials } from "@terrace/aws";
import { invalidSettings, type Settings } from "../settings.ts";

export type Credentials = NonNullable<S3ClientConfig["credentials"]>;

const SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1 };

const loadProviders = () => import("@aws-sdk/credential-providers");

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

async function webIdentity(settings: Settings, aws: AwsConfiguration, sts: ClientConfig): Promise<Credentials> {
  const group = "assume_role_with_web_identity";
  settings.checkExclusive(`${group}.web_identity_token`, `${group}.web_identity_token_file`);
  const role = roleIn(settings, group, "AWS_ROLE_ARN");
  const token = settings.text(`${group}.web_identity_token`);
  const file = token ? "" : settings.required(`${group}.web_identity_token_file`, "AWS_WEB_IDENTITY_TOKEN_FILE");
  const { fromWebToken } = await loadProviders();
  // The file is read at each renewal, as its token expires too.
  return async () =>
    fromWebToken({
      webIdentityToken: token ?? readFileSync(aws.fileAt(file), "utf8").trim(),
      roleArn: role.RoleArn,
      roleSessionName: role.RoleSessionName,
      durationSeconds: role.DurationSeconds,
      policy: role.Policy,
      policyArns: role.PolicyArns,
      clientConfig: sts,
    })();
}

async function ownCredentials(settings: Settings, aws: AwsConfiguration, sts: ClientConfig): Promise<Credentials> {
  if (settings.text("access_key") || settings.text("secret_key")) {
    const [accessKeyId, secretAccessKey] = [settings.required("access_key"), settings.required("secret_key")];
    return { accessKeyId, secretAccessKey, sessionToken: settings.text("token") };
  }
  if (settings.has("assume_role_with_web_identity")) return webIdentity(settings, aws, sts);
  return findCredentials(aws, { sts, skipsInstance: settings.flag("skip_metadata_api_check") });
}

export async function credentialsFor(
  settings: Settings,
  aws: AwsConfiguration,
  sts: ClientConfig,
): Promise<Credentials> {
  const masterCredentials = await ownCredentials(settings, aws, sts);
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
