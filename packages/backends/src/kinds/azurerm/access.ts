import type { HttpClient } from "@terrace/download";
import { decodeBase64 } from "../credentials.ts";
import { parsed, refusedBy, replyOf, succeeded } from "../server.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import type { Cloud } from "./cloud.ts";
import { identityOf, textOf } from "./identity.ts";
import { sharedKeyHeader, type Unsigned } from "./shared-key.ts";
import { tokensFor } from "./tokens.ts";

/** Where an account's blobs are, and what lets a request in. */
export interface Access {
  readonly endpoint: string;
  sign(request: Unsigned): Promise<Unsigned>;
}

interface AccountRecord {
  readonly properties?: { readonly primaryEndpoints?: { readonly blob?: string } };
  readonly keys?: readonly { readonly permissions?: string; readonly value?: string }[];
}

const STORAGE_RESOURCE = "https://storage.azure.com";

const withHeader = (request: Unsigned, authorization: string): Unsigned => ({
  ...request,
  headers: { ...request.headers, authorization },
});

const byKey =
  (account: string, key: Buffer): Access["sign"] =>
  async (request) =>
    withHeader(request, sharedKeyHeader(account, key, request));

const bySignature =
  (signature: string): Access["sign"] =>
  async (request) => {
    const url = new URL(request.url);
    url.search = [url.search.slice(1), signature.replace(/^\?/, "")].filter(Boolean).join("&");
    return { ...request, url };
  };

/** Checks the settings now. The result asks the servers that they call for, to find the blobs and a key to them. */
export function accessOf(settings: Settings, account: string, client: HttpClient): (cloud: Cloud) => Promise<Access> {
  const { surroundings } = settings;
  const [key, signature] = [textOf(settings, "access_key"), textOf(settings, "sas_token")];
  const given = key ? byKey(account, decodeBase64("access_key", key)) : signature ? bySignature(signature) : undefined;
  const needsKey = !given && !settings.flag("use_azuread_auth", "ARM_USE_AZUREAD");
  const needsRecord = needsKey || settings.flag("lookup_blob_endpoint", "ARM_USE_DNS_ZONE_ENDPOINT");
  const group = settings.text("resource_group_name") ?? "";
  if (needsRecord && !group)
    throw invalidSettings(
      needsKey
        ? 'Give one of "access_key", "sas_token", "use_azuread_auth" and "resource_group_name".'
        : '"lookup_blob_endpoint" needs "resource_group_name".',
    );
  const usualEndpoint = (cloud: Cloud) => `https://${account}.blob.${cloud.storageSuffix}`;
  if (given && !needsRecord) return async (cloud) => ({ endpoint: usualEndpoint(cloud), sign: given });
  const identity = identityOf(settings);

  return async (cloud) => {
    const managerToken = tokensFor(surroundings, identity, cloud, cloud.resourceManager);
    async function askManager(action: "" | "/listKeys"): Promise<AccountRecord> {
      const { token, subscription: selected } = await managerToken();
      const subscription = textOf(settings, "subscription_id") ?? selected;
      if (!subscription) throw invalidSettings('Looking the storage account up needs "subscription_id".');
      const place = `subscriptions/${subscription}/resourceGroups/${encodeURIComponent(group)}`;
      const url = `${cloud.resourceManager}/${place}/providers/Microsoft.Storage/storageAccounts/${account}${action}?api-version=2023-01-01`;
      const response = await client({
        url,
        headers: { authorization: `Bearer ${token}` },
        ...(action && { method: "POST", body: "" }),
      });
      if (succeeded(response)) return replyOf(response);
      throw refusedBy(response, parsed<{ error?: { message?: string } }>(response.body)?.error?.message);
    }

    const endpoint = needsRecord
      ? (await askManager("")).properties?.primaryEndpoints?.blob?.replace(/\/+$/, "")
      : usualEndpoint(cloud);
    if (!endpoint) throw new Error("the storage account has no address for blobs");
    if (given) return { endpoint, sign: given };
    if (!needsKey) {
      const storageToken = tokensFor(surroundings, identity, cloud, STORAGE_RESOURCE);
      return { endpoint, sign: async (request) => withHeader(request, `Bearer ${(await storageToken()).token}`) };
    }
    const listed = (await askManager("/listKeys")).keys?.find(
      ({ permissions }) => permissions?.toLowerCase() === "full",
    )?.value;
    if (!listed) throw new Error("the storage account has no key that may write");
    return { endpoint, sign: byKey(account, Buffer.from(listed, "base64")) };
  };
}
