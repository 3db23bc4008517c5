import type { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import { attempt } from "../remote/failure.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { credentialsFor, profileFiles } from "./credentials.ts";
import { requestHandlerFor } from "./request-handler.ts";

/** The settings that the SDK can take only from the environment, with their variables. */
const UNSUPPORTED = {
  ec2_metadata_service_endpoint: "AWS_EC2_METADATA_SERVICE_ENDPOINT",
  ec2_metadata_service_endpoint_mode: "AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE",
  "endpoints.sso": "AWS_ENDPOINT_URL_SSO",
};

function endpointOf(settings: Settings, service: string, older: string): string | undefined {
  settings.checkExclusive(`endpoints.${service}`, older);
  const name = service.toUpperCase();
  const text =
    settings.text(`endpoints.${service}`) ?? settings.text(older, `AWS_ENDPOINT_URL_${name}`, `AWS_${name}_ENDPOINT`);
  const url = text && !text.includes("://") ? `https://${text}` : text;
  if (url && !URL.canParse(url)) throw invalidSettings(`The setting "endpoints.${service}" must be an address.`);
  return url;
}

function commonConfig(settings: Settings) {
  const retryMode = settings.text("retry_mode");
  if (retryMode && retryMode !== "standard" && retryMode !== "adaptive") {
    throw invalidSettings('The setting "retry_mode" must be standard or adaptive.');
  }
  return {
    profile: profileFiles(settings).profile,
    region: settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION"),
    maxAttempts: Math.max(1, settings.count("max_retries") ?? 5),
    retryMode,
    useDualstackEndpoint: settings.flag("use_dualstack_endpoint"),
    useFipsEndpoint: settings.flag("use_fips_endpoint"),
    requestHandler: requestHandlerFor(settings),
  };
}

/** How to reach one of the services. */
export type Connection = ReturnType<typeof commonConfig> & { readonly endpoint: string | undefined };

async function checkAccount(settings: Settings, accountId: () => Promise<string | undefined>): Promise<void> {
  settings.checkExclusive("allowed_account_ids", "forbidden_account_ids");
  const [allowed, forbidden] = [settings.texts("allowed_account_ids"), settings.texts("forbidden_account_ids")];
  if (allowed.length + forbidden.length === 0) return;
  const id = (await attempt("Invalid account ID", "find the account of the credentials", accountId)) ?? "";
  if (forbidden.includes(id)) throw invalidSettings(`The account ${id} is in "forbidden_account_ids".`);
  if (allowed.length > 0 && !allowed.includes(id)) {
    throw invalidSettings(`The account ${id} is not in "allowed_account_ids".`);
  }
}

/** The clients for a backend's settings. There is one for DynamoDB only if a table is named. */
export async function clientsFor(settings: Settings): Promise<{ s3: S3; dynamo?: DynamoDB; server: string }> {
  for (const [name, variable] of Object.entries(UNSUPPORTED)) {
    if (settings.text(name)) throw invalidSettings(`Terrace does not support "${name}". Set ${variable} instead.`);
  }
  settings.checkExclusive("use_path_style", "force_path_style");
  // The SDK's notice about future versions of Node is for us, not for our users.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const common = commonConfig(settings);
  const region = settings.text("sts_region") ?? common.region;
  const sts = { ...common, region, endpoint: endpointOf(settings, "sts", "sts_endpoint") };
  const credentials = await credentialsFor(settings, sts);
  await checkAccount(settings, async () => {
    const { STS } = await import("@aws-sdk/client-sts");
    return (await new STS({ ...sts, credentials }).getCallerIdentity({})).Account;
  });

  const endpoint = endpointOf(settings, "s3", "endpoint");
  const s3 = new S3({
    ...common,
    credentials,
    endpoint,
    forcePathStyle: settings.flag("use_path_style") ?? settings.flag("force_path_style"),
    // Other makers' servers refuse the SDK's default checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    expectContinueHeader: false,
  });
  const server = endpoint ?? settings.surroundings.environment.AWS_ENDPOINT_URL ?? "aws";
  if (!settings.text("dynamodb_table")) return { s3, server };
  const { DynamoDB } = await import("@aws-sdk/client-dynamodb");
  const dynamoEndpoint = endpointOf(settings, "dynamodb", "dynamodb_endpoint");
  return { s3, server, dynamo: new DynamoDB({ ...common, credentials, endpoint: dynamoEndpoint }) };
}
