import { Type } from "@terrace/values";
import { all } from "../setting-types.ts";
import type { SettingTypes } from "../settings.ts";

/** Exactly Terraform's names and types, as both programs compare a hash of them. */
export const azurermSettings = (): SettingTypes => ({
  ...all(Type.string, "storage_account_name container_name key resource_group_name subscription_id"),
  ...all(Type.string, "environment metadata_host endpoint access_key sas_token tenant_id msi_endpoint"),
  ...all(Type.string, "client_id client_id_file_path client_secret client_secret_file_path"),
  ...all(Type.string, "client_certificate client_certificate_path client_certificate_password"),
  ...all(Type.string, "oidc_token oidc_token_file_path oidc_request_url oidc_request_token"),
  ...all(Type.bool, "use_azuread_auth use_oidc use_aks_workload_identity use_msi use_cli"),
  ...all(Type.bool, "lookup_blob_endpoint snapshot"),
  ado_pipeline_service_connection_id: Type.string,
});
