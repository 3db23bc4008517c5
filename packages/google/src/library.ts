// Signs in with Google's library, over our HTTP client.

import { placeOf, refuseOwnValues, serverClient } from "@terrace/download/internal";
import type { Surroundings } from "@terrace/system";
import {
  type AuthClient,
  type ExternalAccountClientOptions,
  GoogleAuth,
  gaxios,
  Impersonated,
  OAuth2Client,
} from "google-auth-library";
import type { Authorize, CredentialsFile, Source, Target } from "./source.ts";

const STORAGE_SCOPE = "https://www.googleapis.com/auth/devstorage.read_write";
/** What an identity needs to stand in for another. */
const PLATFORM_SCOPE = "https://www.googleapis.com/auth/cloud-platform";
const USUAL_TOKEN_URL = "https://oauth2.googleapis.com/token";
const TYPES = "service_account authorized_user external_account external_account_authorized_user".split(" ");
const AWS_VARIABLES = "AWS_REGION AWS_DEFAULT_REGION AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN".split(
  " ",
);

/** The library ignores a file's `token_uri`, and takes proxies from the process. */
function transporterFor(surroundings: Surroundings, tokenUrl = USUAL_TOKEN_URL): gaxios.Gaxios {
  const options = { ...surroundings, retries: 0 };
  const send = serverClient(options);
  const fetchImplementation: typeof fetch = async (address, { method, headers, body } = {}) => {
    const url = `${address}` === USUAL_TOKEN_URL ? tokenUrl : `${address}`;
    const reply = await send({
      url,
      method,
      headers: Object.fromEntries(new Headers(headers)),
      body: body?.toString(),
    });
    const type = reply.headers["content-type"] ?? "text/plain";
    return new Response(reply.body.toString() || null, { status: reply.status, headers: { "content-type": type } });
  };
  return new gaxios.Gaxios({ fetchImplementation });
}

function impersonating(surroundings: Surroundings, source: Source, target: Target, scope: string): AuthClient {
  return new Impersonated({
    sourceClient: clientFor(surroundings, source, PLATFORM_SCOPE),
    targetPrincipal: target.account,
    delegates: target.delegates.map((name) => (name.includes("/") ? name : `projects/-/serviceAccounts/${name}`)),
    targetScopes: [scope],
    ...(target.endpoint && { endpoint: target.endpoint }),
  });
}

/** A federation's token may come from a file, an address, a program or AWS. */
function withSubjectHere(surroundings: Surroundings, file: CredentialsFile): CredentialsFile {
  const subject = file.credential_source;
  if (subject?.certificate) throw new Error('a "credential_source" with a "certificate" is not supported');
  if (subject?.executable) refuseOwnValues(surroundings, ["GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES", "PATH"]);
  if (subject?.environment_id) refuseOwnValues(surroundings, AWS_VARIABLES);
  if (typeof subject?.file !== "string") return file;
  return { ...file, credential_source: { ...subject, file: placeOf(surroundings, subject.file) } };
}

function clientFor(surroundings: Surroundings, source: Source, scope: string): AuthClient {
  if (typeof source === "function") {
    const client = new OAuth2Client({ transporter: transporterFor(surroundings) });
    client.refreshHandler = () =>
      source().then(({ token, expires }) => ({ access_token: token, expiry_date: expires }));
    return client;
  }
  if (source.type === "impersonated_service_account") {
    const { service_account_impersonation_url: url = "", source_credentials, delegates = [] } = source;
    const [, endpoint, account] =
      /^(.+)\/v1\/projects\/-\/serviceAccounts\/([^/]+):generateAccessToken$/.exec(url) ?? [];
    if (!endpoint || !account || !source_credentials)
      throw new Error("the credentials do not say whom to impersonate, or as whom");
    return impersonating(surroundings, source_credentials, { account, delegates, endpoint }, scope);
  }
  if (!TYPES.includes(source.type ?? "")) throw new Error(`credentials of the type "${source.type}" are not supported`);
  const transporter = transporterFor(surroundings, source.token_uri);
  const file = withSubjectHere(surroundings, source) as ExternalAccountClientOptions;
  const client = new GoogleAuth({ scopes: [scope] }).fromJSON(file, { transporter });
  // A federation's exchange has a transporter of its own, which no option sets.
  if ("stsCredential" in client) Object.assign(Reflect.get(client, "stsCredential"), { transporter });
  return client;
}

/** The library keeps the token, and renews it in time. */
export function authorizerFor(surroundings: Surroundings, source: Source, target: Target | undefined): Authorize {
  const client = target
    ? impersonating(surroundings, source, target, STORAGE_SCOPE)
    : clientFor(surroundings, source, STORAGE_SCOPE);
  return async () => Object.fromEntries(await client.getRequestHeaders());
}
