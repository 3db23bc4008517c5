import { Type } from "@terrace/values";
import type { SettingTypes } from "./settings.ts";

// The names and types are exactly Terraform's, because `init` records a hash of them that both programs compare.

/** One type for each of the names, which spaces part. */
export const all = (type: Type, names: string): SettingTypes =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, type]));

export const localSettings = (): SettingTypes => all(Type.string, "path workspace_dir");

export const pgSettings = (): SettingTypes => ({
  ...all(Type.string, "conn_str schema_name"),
  ...all(Type.bool, "skip_schema_creation skip_table_creation skip_index_creation"),
});

export const httpSettings = (): SettingTypes => ({
  ...all(Type.string, "address update_method lock_address lock_method unlock_address unlock_method username password"),
  ...all(Type.string, "client_ca_certificate_pem client_certificate_pem client_private_key_pem"),
  ...all(Type.number, "retry_max retry_wait_min retry_wait_max"),
  skip_cert_verification: Type.bool,
});

export function s3Settings(): SettingTypes {
  const texts = Type.set(Type.string);
  const role = { ...all(Type.string, "role_arn session_name duration policy"), policy_arns: texts };
  return {
    ...all(Type.string, "bucket key region workspace_key_prefix dynamodb_table acl kms_key_id sse_customer_key"),
    ...all(Type.string, "access_key secret_key token profile shared_credentials_file sts_region retry_mode"),
    ...all(Type.string, "endpoint dynamodb_endpoint iam_endpoint sts_endpoint http_proxy https_proxy no_proxy"),
    ...all(Type.string, "custom_ca_bundle ec2_metadata_service_endpoint ec2_metadata_service_endpoint_mode"),
    ...all(Type.bool, "encrypt use_lockfile use_path_style force_path_style insecure"),
    ...all(Type.bool, "use_dualstack_endpoint use_fips_endpoint skip_s3_checksum skip_metadata_api_check"),
    ...all(Type.bool, "skip_credentials_validation skip_region_validation skip_requesting_account_id"),
    ...all(texts, "allowed_account_ids forbidden_account_ids shared_config_files shared_credentials_files"),
    max_retries: Type.number,
    endpoints: { group: all(Type.string, "s3 dynamodb iam sso sts") },
    assume_role: {
      group: {
        ...role,
        ...all(Type.string, "external_id source_identity"),
        tags: Type.map(Type.string),
        transitive_tag_keys: texts,
      },
    },
    assume_role_with_web_identity: {
      group: { ...role, ...all(Type.string, "web_identity_token web_identity_token_file") },
    },
  };
}
