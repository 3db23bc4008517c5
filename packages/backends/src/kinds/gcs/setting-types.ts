import { Type } from "@terrace/values";
import { all } from "../setting-types.ts";
import type { SettingTypes } from "../settings.ts";

/** Exactly Terraform's names and types, as both programs compare a hash of them. */
export const gcsSettings = (): SettingTypes => ({
  ...all(Type.string, "bucket prefix storage_custom_endpoint encryption_key kms_encryption_key"),
  ...all(Type.string, "credentials access_token impersonate_service_account"),
  impersonate_service_account_delegates: Type.list(Type.string),
});
