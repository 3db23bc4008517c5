import type { HttpClient } from "@terrace/download";
import { refusedBy, replyOf, succeeded } from "../server.ts";
import { invalidSettings, type Settings } from "../settings.ts";

/** Where one of Azure's clouds has its services. No address ends in a slash. */
export type Cloud = Readonly<Record<"login" | "resourceManager" | "storageSuffix", string>>;

interface Description {
  readonly authentication?: { readonly loginEndpoint?: string };
  readonly resourceManager?: string;
  readonly suffixes?: { readonly storage?: string };
}

const PUBLIC = {
  login: "https://login.microsoftonline.com",
  resourceManager: "https://management.azure.com",
  storageSuffix: "core.windows.net",
};
const GOVERNMENT = {
  login: "https://login.microsoftonline.us",
  resourceManager: "https://management.usgovcloudapi.net",
  storageSuffix: "core.usgovcloudapi.net",
};
const CHINA = {
  login: "https://login.chinacloudapi.cn",
  resourceManager: "https://management.chinacloudapi.cn",
  storageSuffix: "core.chinacloudapi.cn",
};
const CLOUDS = new Map(
  Object.entries({
    public: PUBLIC,
    global: PUBLIC,
    usgovernment: GOVERNMENT,
    usgovernmentl4: GOVERNMENT,
    usgovernmentl5: GOVERNMENT,
    dod: GOVERNMENT,
    china: CHINA,
  }),
);

async function described(client: HttpClient, host: string): Promise<Cloud> {
  const response = await client({ url: `https://${host}/metadata/endpoints?api-version=2022-09-01` });
  if (!succeeded(response)) throw refusedBy(response, undefined);
  const { authentication, resourceManager, suffixes } = replyOf<Description>(response);
  const [login, storageSuffix] = [authentication?.loginEndpoint, suffixes?.storage];
  if (!login || !resourceManager || !storageSuffix) throw refusedBy(response, "the reply does not describe a cloud");
  return { login: login.replace(/\/+$/, ""), resourceManager: resourceManager.replace(/\/+$/, ""), storageSuffix };
}

/** The cloud that the settings name. `find` may ask a server, and `name` tells it from others without that. */
export function cloudOf(settings: Settings, client: HttpClient): { name: string; find(): Promise<Cloud> } {
  const host = settings.text("metadata_host", "ARM_METADATA_HOSTNAME", "ARM_METADATA_HOST");
  if ((host && !URL.canParse(`https://${host}`)) || host?.includes("://"))
    throw invalidSettings('The setting "metadata_host" must be the name of a host, without "https://".');
  if (host) return { name: host, find: () => described(client, host) };
  const cloud = CLOUDS.get(settings.text("environment", "ARM_ENVIRONMENT")?.toLowerCase() ?? "public");
  if (!cloud) throw invalidSettings('The setting "environment" must be "public", "usgovernment" or "china".');
  return { name: cloud.storageSuffix, find: async () => cloud };
}
