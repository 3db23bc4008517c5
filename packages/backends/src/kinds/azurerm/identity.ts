// Who signs in, by the settings alone. Nothing here asks a server.
import { decodeBase64, readNamedFile, readNamedText } from "../credentials.ts";
import { invalidSettings, type Settings } from "../settings.ts";

/** A CI system's service that gives a federated token: Azure DevOps' with a `connection`, and otherwise GitHub's. */
export interface TokenService {
  readonly url: string;
  readonly token: string;
  readonly connection: string | undefined;
}

type Proof =
  | { readonly way: "certificate"; readonly pkcs12: Buffer; readonly password: string }
  | { readonly way: "secret"; readonly secret: string }
  /** A file is read for each sign-in, as Kubernetes replaces its token. */
  | { readonly way: "federated"; readonly assertion: TokenService | (() => string) };

/** An application of Entra ID, with what proves it. */
export type Application = Proof & { readonly tenant: string; readonly client: string };

export type Identity =
  | Application
  | { readonly way: "managed"; readonly client: string | undefined; readonly endpoint: string | undefined }
  | { readonly way: "command"; readonly tenant: string | undefined; readonly subscription: string | undefined };

const variableFor = (name: string): string => `ARM_${name.toUpperCase()}`;

/** A setting, or the variable that is named after it, or one of `others`. */
export const textOf = (settings: Settings, name: string, ...others: string[]): string | undefined =>
  settings.text(name, variableFor(name), ...others)?.trim() || undefined;

export const flagOf = (settings: Settings, name: string): boolean | undefined => settings.flag(name, variableFor(name));

/** One value that may come from a setting, from the file of `NAME_file_path` and from AKS. They must agree. */
function agreed(settings: Settings, name: string, fromAks?: string): string | undefined {
  const path = name === "tenant_id" ? undefined : textOf(settings, `${name}_file_path`);
  const inFile = path && readNamedText(settings.surroundings, `${name}_file_path`, path);
  const values = new Set([textOf(settings, name), inFile, fromAks].filter(Boolean));
  if (values.size > 1)
    throw invalidSettings(`"${name}" is given in more than one way, with different values. Keep one of them.`);
  return [...values][0];
}

function proofOf(settings: Settings, aks: Readonly<Record<string, string | undefined>> | undefined): Proof | undefined {
  const { surroundings } = settings;
  const [encoded, path] = [textOf(settings, "client_certificate"), textOf(settings, "client_certificate_path")];
  const pkcs12 = encoded
    ? decodeBase64("client_certificate", encoded)
    : path && readNamedFile(surroundings, "client_certificate_path", path);
  const password = settings.text("client_certificate_password", variableFor("client_certificate_password")) ?? "";
  if (pkcs12) return { way: "certificate", pkcs12, password };
  const secret = agreed(settings, "client_secret");
  if (secret) return { way: "secret", secret };
  if (!aks && !flagOf(settings, "use_oidc")) return undefined;
  const file = aks?.AZURE_FEDERATED_TOKEN_FILE;
  const read = () =>
    agreed(settings, "oidc_token", file && readNamedText(surroundings, "AZURE_FEDERATED_TOKEN_FILE", file)) ?? "";
  if (read()) return { way: "federated", assertion: read };
  const url = textOf(settings, "oidc_request_url", "ACTIONS_ID_TOKEN_REQUEST_URL", "SYSTEM_OIDCREQUESTURI");
  const token = textOf(settings, "oidc_request_token", "ACTIONS_ID_TOKEN_REQUEST_TOKEN", "SYSTEM_ACCESSTOKEN");
  const connection = textOf(
    settings,
    "ado_pipeline_service_connection_id",
    "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
    "AZURESUBSCRIPTION_SERVICE_CONNECTION_ID",
  );
  return url && token ? { way: "federated", assertion: { url, token, connection } } : undefined;
}

/** The first way of signing in that the settings are complete for, in Terraform's order. */
export function identityOf(settings: Settings): Identity {
  const aks = flagOf(settings, "use_aks_workload_identity") ? settings.surroundings.environment : undefined;
  const [tenant, client] = [
    agreed(settings, "tenant_id", aks?.AZURE_TENANT_ID),
    agreed(settings, "client_id", aks?.AZURE_CLIENT_ID),
  ];
  const subscription = textOf(settings, "subscription_id");
  // They go into addresses and, on Windows, through a shell.
  for (const [name, value] of Object.entries({ tenant_id: tenant, subscription_id: subscription }))
    if (value && !/^\w[\w.-]*$/.test(value)) throw invalidSettings(`The setting "${name}" must be an ID.`);
  const proof = proofOf(settings, aks);
  if (proof && tenant && client) return { ...proof, tenant, client };
  if (flagOf(settings, "use_msi")) return { way: "managed", client, endpoint: textOf(settings, "msi_endpoint") };
  if (flagOf(settings, "use_cli") !== false) return { way: "command", tenant, subscription };
  throw invalidSettings(
    proof
      ? 'Signing in as an application needs both "tenant_id" and "client_id".'
      : 'There is no way to sign in to Azure. Give "client_secret", "client_certificate", or "use_oidc" with a token, or set "use_msi" or "use_cli".',
  );
}
