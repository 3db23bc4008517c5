// Lets other parts of Terrace reach AWS with the settings that the `s3` backend takes.
import type { ClientConfig } from "@terrace/aws";
import type { Surroundings } from "@terrace/system";
import type { Value } from "@terrace/values";
import { s3Settings } from "../setting-types.ts";
import { conformSettings, Settings } from "../settings.ts";
import type { Credentials } from "./credentials.ts";

/** The backend's arguments that say how to reach AWS, and as whom. */
export const AWS_SIGN_IN: readonly string[] = [
  ...[
    "region",
    "sts_region",
    "access_key",
    "secret_key",
    "token",
    "profile",
    "shared_config_files",
    "shared_credentials_files",
  ],
  ...["assume_role", "assume_role_with_web_identity", "allowed_account_ids", "forbidden_account_ids"],
  ...["skip_credentials_validation", "skip_requesting_account_id", "skip_metadata_api_check"],
  ...[
    "ec2_metadata_service_endpoint",
    "ec2_metadata_service_endpoint_mode",
    "use_dualstack_endpoint",
    "use_fips_endpoint",
  ],
  ...["http_proxy", "https_proxy", "no_proxy", "insecure", "custom_ca_bundle", "max_retries", "retry_mode"],
];

/** What to construct the SDK's client with. `given` is an object of those arguments. Rejects with `DiagnosticError` if one is wrong. */
export async function awsClientSettings(
  service: "kms",
  given: Value,
  surroundings: Surroundings,
): Promise<ClientConfig & { credentials: Credentials }> {
  const { settingsFor } = await import("./clients.ts");
  return settingsFor(new Settings(conformSettings(s3Settings(), given), surroundings), service);
}
