import { Type } from "@terrace/values";
import { all } from "../setting-types.ts";
import type { SettingTypes } from "../settings.ts";

/** Exactly Terraform's names and types, as both programs compare a hash of them. */
export const kubernetesSettings = (): SettingTypes => ({
  ...all(Type.string, "secret_suffix namespace host proxy_url token username password"),
  ...all(Type.string, "client_certificate client_key cluster_ca_certificate"),
  ...all(Type.string, "config_path config_context config_context_auth_info config_context_cluster"),
  ...all(Type.bool, "in_cluster_config load_config_file insecure"),
  config_paths: Type.list(Type.string),
  labels: Type.map(Type.string),
  exec: {
    isBlock: true,
    group: { ...all(Type.string, "api_version command"), args: Type.list(Type.string), env: Type.map(Type.string) },
  },
});
