import { Type } from "@terrace/values";
import { all } from "../setting-types.ts";
import type { SettingTypes } from "../settings.ts";

/** Exactly Terraform's names and types, as both programs compare a hash of them. */
export const consulSettings = (): SettingTypes => ({
  ...all(Type.string, "path address scheme datacenter access_token http_auth ca_file cert_file key_file"),
  ...all(Type.bool, "gzip lock"),
});
