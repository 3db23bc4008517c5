import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@terrace/diagnostics";
import { jsonOf } from "@terrace/download";
import { keptFresh, oneLine, parsed, placeOf, serverClient, withoutProxies } from "@terrace/download/internal";
import { codeOf, homeOf, type Surroundings } from "@terrace/system";
import type { Authorize, CredentialsFile, Source, Target } from "./source.ts";

/** Who to sign in as. What is given here wins over the environment's default credentials. */
export interface GoogleOptions extends Surroundings {
  readonly accessToken?: string | undefined;
  /** JSON or the path of a file with it, and the name of the setting that gave it, for messages. */
  readonly credentials?: { readonly name: string; readonly value: string } | undefined;
  readonly impersonate?: Target | undefined;
}

const INSTANCE_STALL_MS = 3000;

/** An error leaves the path out, as it may be the secret itself. */
function credentialsIn(surroundings: Surroundings, name: string, given: string): CredentialsFile {
  let text = given;
  try {
    if (!given.trim().startsWith("{")) text = readFileSync(placeOf(surroundings, given), "utf8");
  } catch (thrown) {
    throw new Error(`Cannot read the file that "${name}" names: ${codeOf(thrown)}.`);
  }
  const file = parsed<CredentialsFile>(text.trim());
  if (typeof file?.type !== "string")
    throw new Error(`"${name}" does not give Google's credentials as JSON with a "type".`);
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
      const remedy =
        'Set GOOGLE_APPLICATION_CREDENTIALS or GOOGLE_OAUTH_ACCESS_TOKEN, or run "gcloud auth application-default login"';
      throw new Error(`no credentials were found, and ${messageOf(thrown)}. ${remedy}`);
    }
  });
}

function sourceOf({ accessToken, credentials, workingDirectory, environment }: GoogleOptions): Source {
  const surroundings = { workingDirectory, environment };
  const token = (accessToken || environment.GOOGLE_OAUTH_ACCESS_TOKEN)?.trim();
  if (token) return async () => ({ token, expires: Number.MAX_SAFE_INTEGER });
  if (credentials) return credentialsIn(surroundings, credentials.name, credentials.value);
  const named = environment.GOOGLE_APPLICATION_CREDENTIALS;
  if (named) return credentialsIn(surroundings, "GOOGLE_APPLICATION_CREDENTIALS", named);
  const path = gcloudFile(surroundings);
  return existsSync(path) ? credentialsIn(surroundings, path, path) : fromInstance(surroundings);
}

/**
 * Signs requests to Cloud Storage with the first of: an access token, the given credentials, `GOOGLE_APPLICATION_CREDENTIALS`,
 * the file of `gcloud`, the instance. It chooses now, and throws an `Error` with a sentence if that file cannot be used. It signs
 * in at the first request. No message holds a secret.
 */
export function googleSignIn(options: GoogleOptions): Authorize {
  const { workingDirectory, environment, impersonate: target } = options;
  const source = sourceOf(options);
  // A plain token needs no library.
  if (typeof source === "function" && !target)
    return async () => ({ authorization: `Bearer ${(await source()).token}` });
  let authorize: Authorize | undefined;
  return async () => {
    try {
      authorize ??= (await import("./library.ts")).authorizerFor({ workingDirectory, environment }, source, target);
      return await authorize();
    } catch (thrown) {
      throw new Error(`signing in to Google failed: ${oneLine(messageOf(thrown))}`);
    }
  };
}
