import type { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import { AwsConfiguration, type ClientConfig } from "@terrace/aws";
import { attemptingRemotely } from "../../remote-backend.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { type Credentials, credentialsFor } from "./credentials.ts";
import { expandedPath } from "./paths.ts";
import { transportFor } from "./transport.ts";

/** The settings that the SDK can take only from the process's environment, with their variables. */
const UNSUPPORTED = {
  ec2_metadata_service_endpoint: "AWS_EC2_METADATA_SERVICE_ENDPOINT",
  ec2_metadata_service_endpoint_mode: "AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE",
  "endpoints.sso": "AWS_ENDPOINT_URL_SSO",
};

type Service = "s3" | "sts" | "dynamodb" | "kms";

function endpointOf(settings: Settings, service: Service): string | undefined {
  const older = service === "s3" ? "endpoint" : `${service}_endpoint`;
  settings.checkExclusive(`endpoints.${service}`, older);
  const name = service.toUpperCase();
  const text =
    settings.text(`endpoints.${service}`) ?? settings.text(older, `AWS_ENDPOINT_URL_${name}`, `AWS_${name}_ENDPOINT`);
  const url = text && !text.includes("://") ? `https://${text}` : text;
  if (url && !URL.canParse(url)) throw invalidSettings(`The setting "endpoints.${service}" must be an address.`);
  return url;
}

function readConfiguration(settings: Settings): Promise<AwsConfiguration> {
  settings.checkExclusive("shared_credentials_file", "shared_credentials_files");
  const only = (name: string): string | undefined => {
    const [first, ...others] = settings.texts(name);
    if (others.length > 0) throw invalidSettings(`Terrace supports only one file in "${name}".`);
    return first;
  };
  const file = (path: string | undefined) => path && expandedPath(path, settings.surroundings);
  return AwsConfiguration.read({
    ...settings.surroundings,
    send: transportFor(settings),
    profile: settings.text("profile"),
    credentialsFile: file(only("shared_credentials_files") ?? settings.text("shared_credentials_file")),
    configFile: file(only("shared_config_files") ?? settings.surroundings.environment.AWS_SHARED_CONFIG_FILE),
  });
}

/** How to reach a service: the backend's settings, over those of the environment and the profile. */
function configFor(settings: Settings, aws: AwsConfiguration, service: Service) {
  const retryMode = settings.text("retry_mode");
  if (retryMode && retryMode !== "standard" && retryMode !== "adaptive") {
    throw invalidSettings('The setting "retry_mode" must be standard or adaptive.');
  }
  const region = settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION");
  const inherited = aws.client(service, (service === "sts" && settings.text("sts_region")) || region);
  return {
    ...inherited,
    endpoint: endpointOf(settings, service) ?? inherited.endpoint,
    maxAttempts: Math.max(1, settings.count("max_retries") ?? 5),
    retryMode: retryMode ?? inherited.retryMode,
    useDualstackEndpoint: settings.flag("use_dualstack_endpoint") ?? inherited.useDualstackEndpoint,
    useFipsEndpoint: settings.flag("use_fips_endpoint") ?? inherited.useFipsEndpoint,
  };
}

async function checkAccount(settings: Settings, accountId: () => Promise<string | undefined>): Promise<void> {
  settings.checkExclusive("allowed_account_ids", "forbidden_account_ids");
  const [allowed, forbidden] = [settings.texts("allowed_account_ids"), settings.texts("forbidden_account_ids")];
  if (allowed.length + forbidden.length === 0) return;
  const attempt = attemptingRemotely(settings.surroundings.workingDirectory);
  const id = (await attempt("Invalid account ID", "find the account of the credentials", accountId)) ?? "";
  if (forbidden.includes(id)) throw invalidSettings(`The account ${id} is in "forbidden_account_ids".`);
  if (allowed.length > 0 && !allowed.includes(id)) {
    throw invalidSettings(`The account ${id} is not in "allowed_account_ids".`);
  }
}

/** Who the settings sign in as, once that account is known to be allowed. */
async function signIn(settings: Settings) {
  for (const [name, variable] of Object.entries(UNSUPPORTED)) {
    if (settings.text(name)) throw invalidSettings(`Terrace does not support "${name}". Set ${variable} instead.`);
  }
  const aws = await readConfiguration(settings);
  const sts = configFor(settings, aws, "sts");
  const credentials = await credentialsFor(settings, aws, sts);
  await checkAccount(settings, async () => {
    const { STS } = await import("@aws-sdk/client-sts");
    return (await new STS({ ...sts, credentials }).getCallerIdentity({})).Account;
  });
  return { aws, credentials };
}

/** What to construct a client of one service with. */
export async function settingsFor(
  settings: Settings,
  service: Service,
): Promise<ClientConfig & { credentials: Credentials }> {
  const { aws, credentials } = await signIn(settings);
  return { ...configFor(settings, aws, service), credentials };
}

/** The clients for a backend's settings. There is one for DynamoDB only if a table is named. */
export async function clientsFor(settings: Settings): Promise<{ s3: S3; dynamo?: DynamoDB; server: string }> {
  settings.checkExclusive("use_path_style", "force_path_style");
  const { aws, credentials } = await signIn(settings);
  const s3 = new S3({
    ...configFor(settings, aws, "s3"),
    credentials,
    forcePathStyle: settings.flag("use_path_style") ?? settings.flag("force_path_style"),
    // Without a SHA-256 the SDK adds a CRC-32, which Object Lock needs, and which some other makers' servers refuse.
    requestChecksumCalculation:
      aws.setting("request_checksum_calculation")?.toLowerCase() === "when_required"
        ? "WHEN_REQUIRED"
        : "WHEN_SUPPORTED",
    responseChecksumValidation: "WHEN_REQUIRED",
    expectContinueHeader: false,
  });
  const server = endpointOf(settings, "s3") ?? settings.surroundings.environment.AWS_ENDPOINT_URL ?? "aws";
  if (!settings.text("dynamodb_table")) return { s3, server };
  const { DynamoDB } = await import("@aws-sdk/client-dynamodb");
  return { s3, server, dynamo: new DynamoDB({ ...configFor(settings, aws, "dynamodb"), credentials }) };
}
