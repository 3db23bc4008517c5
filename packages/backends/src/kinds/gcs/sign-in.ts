import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@terrace/diagnostics";
import { jsonOf } from "@terrace/download";
import { homeOf, type Surroundings } from "@terrace/system";
import { keptFresh, placeOf, readNamedText } from "../credentials.ts";
import { oneLine, parsed, serverClient, withoutProxies } from "../server.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import type { Authorize, CredentialsFile, Source } from "./source.ts";

const INSTANCE_STALL_MS = 3000;

function credentialsIn(surroundings: Surroundings, name: string, given: string): CredentialsFile {
  const text = given.trim().startsWith("{") ? given.trim() : readNamedText(surroundings, name, given);
  const file = parsed<CredentialsFile>(text);
  if (typeof file?.type !== "string")
    throw invalidSettings(`"${name}" does not give Google's credentials as JSON with a "type".`);
  return file;
}

function gcloudFile(surroundings: Surroundings): string {
  const { CLOUDSDK_CONFIG, APPDATA } = surroundings.environment;
  const parent = () => (process.platform === "win32" && APPDATA) || join(homeOf(surroundings), ".config");
  return placeOf(
    surroundings,
    join(CLOUDSDK_CONFIG || join(parent(), "gcloud"), "application_default_credentials.json"),
  );
}

/** The library would take this service's address from the process. */
function fromInstance(surroundings: Surroundings): Source {
  const host = surroundings.environment.GCE_METADATA_HOST || "169.254.169.254";
  const client = serverClient({ ...withoutProxies(surroundings), retries: 2, stallMs: INSTANCE_STALL_MS });
  const url = `http://${host}/computeMetadata/v1/instance/service-accounts/default/token`;
  return keptFresh(async () => {
    try {
      const { access_token, expires_in } = jsonOf(await client({ url, headers: { "metadata-flavor": "Google" } }));
      return { token: String(access_token), expires: Date.now() + Number(expires_in) * 1000 };
    } catch (thrown) {
      const remedy = 'Set "credentials" or "access_token", or run "gcloud auth application-default login"';
      throw new Error(`no credentials were found, and ${messageOf(thrown)}. ${remedy}`);
    }
  });
}

function sourceOf(settings: Settings): Source {
  const { surroundings } = settings;
  const token = settings.text("access_token", "GOOGLE_OAUTH_ACCESS_TOKEN")?.trim();
  if (token) return async () => ({ token, expires: Number.MAX_SAFE_INTEGER });
  const given = settings.text("credentials");
  if (given) return credentialsIn(surroundings, "credentials", given);
  for (const name of ["GOOGLE_BACKEND_CREDENTIALS", "GOOGLE_CREDENTIALS", "GOOGLE_APPLICATION_CREDENTIALS"]) {
    const value = surroundings.environment[name];
    if (value) return credentialsIn(surroundings, name, value);
  }
  const path = gcloudFile(surroundings);
  return existsSync(path) ? credentialsIn(surroundings, path, path) : fromInstance(surroundings);
}

/** Chooses the credentials now, and signs in at the first request. A plain token needs no library. */
export function googleSignIn(settings: Settings): Authorize {
  const source = sourceOf(settings);
  const variables = ["GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT", "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"];
  const account = settings.text("impersonate_service_account", ...variables);
  if (typeof source === "function" && !account)
    return async () => ({ authorization: `Bearer ${(await source()).token}` });
  const target = account ? { account, delegates: settings.texts("impersonate_service_account_delegates") } : undefined;
  let authorize: Authorize | undefined;
  return async () => {
    try {
      authorize ??= (await import("./library.ts")).authorizerFor(settings.surroundings, source, target);
      return await authorize();
    } catch (thrown) {
      throw new Error(`signing in to Google failed: ${oneLine(messageOf(thrown))}`);
    }
  };
}
