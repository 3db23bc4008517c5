// Signs in with Azure's library, over our HTTP client.
import { createHttpHeaders, type HttpClient as Pipeline } from "@azure/core-rest-pipeline";
import {
  type AccessToken,
  ClientAssertionCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  ManagedIdentityCredential,
} from "@azure/identity";
import { type HttpClient, jsonOf } from "@terrace/download";
import type { Surroundings } from "@terrace/system";
import { refuseOwnValues } from "../credentials.ts";
import { serverClient, withoutProxies } from "../server.ts";
import type { Cloud } from "./cloud.ts";
import type { Application, TokenService } from "./identity.ts";

interface Credential {
  getToken(scope: string): Promise<AccessToken>;
}

const MANAGED_VARIABLES = [
  ..."IDENTITY_ENDPOINT IDENTITY_HEADER IDENTITY_SERVER_THUMBPRINT IMDS_ENDPOINT MSI_ENDPOINT MSI_SECRET".split(" "),
  ..."AZURE_POD_IDENTITY_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE".split(" "),
];
const DISCOVERY = "/v2.0/.well-known/openid-configuration";
/** Our client tries again itself. */
const ONCE = { retryOptions: { maxRetries: 0 } };

/** The library would first ask a tenant for its addresses. They are always these, and not every cloud tells them. */
const addressesOf = (tenant: string): string =>
  JSON.stringify({
    issuer: `${tenant}/v2.0`,
    authorization_endpoint: `${tenant}/oauth2/v2.0/authorize`,
    token_endpoint: `${tenant}/oauth2/v2.0/token`,
    jwks_uri: `${tenant}/discovery/v2.0/keys`,
  });

const pipelineOver = (send: HttpClient): Pipeline => ({
  async sendRequest(request) {
    const { url, method, body } = request;
    if (url.endsWith(DISCOVERY))
      return {
        request,
        status: 200,
        headers: createHttpHeaders(),
        bodyAsText: addressesOf(url.slice(0, -DISCOVERY.length)),
      };
    const reply = await send({ url, method, headers: request.headers.toJSON(), body: body?.toString() });
    const headers = createHttpHeaders(
      Object.fromEntries(Object.entries(reply.headers).map(([name, value]) => [name, `${value}`])),
    );
    return { request, status: reply.status, headers, bodyAsText: reply.body.toString() };
  },
});

async function federatedToken(send: HttpClient, { url: address, token, connection }: TokenService): Promise<string> {
  if (!URL.canParse(address)) throw new Error('"oidc_request_url" is not an address');
  const url = new URL(address);
  const defaults = connection
    ? { "api-version": "7.1", serviceConnectionId: connection }
    : { audience: "api://AzureADTokenExchange" };
  for (const [name, value] of Object.entries(defaults))
    if (!url.searchParams.get(name)) url.searchParams.set(name, value);
  const headers = { authorization: `Bearer ${token}`, accept: "application/json", "content-type": "application/json" };
  const reply = jsonOf(await send({ url, headers, ...(connection && { method: "POST", body: "" }) }));
  const assertion = connection ? reply.oidcToken : reply.value;
  if (typeof assertion !== "string") throw new Error('"oidc_request_url" gave no token');
  return assertion;
}

export async function applicationCredential(
  surroundings: Surroundings,
  application: Application,
  cloud: Cloud,
): Promise<Credential> {
  refuseOwnValues(surroundings, ["AZURE_REGIONAL_AUTHORITY_NAME", "MSAL_FORCE_REGION"]);
  const { tenant, client } = application;
  const send = serverClient(surroundings);
  const options = {
    ...ONCE,
    httpClient: pipelineOver(send),
    authorityHost: cloud.login,
    disableInstanceDiscovery: true,
  };
  if (application.way === "secret") return new ClientSecretCredential(tenant, client, application.secret, options);
  if (application.way === "certificate") {
    const certificate = (await import("./pkcs12.ts")).pemOf(application.pkcs12, application.password);
    return new ClientCertificateCredential(tenant, client, { certificate }, { ...options, sendCertificateChain: true });
  }
  const { assertion } = application;
  const token = typeof assertion === "function" ? assertion() : await federatedToken(send, assertion);
  return new ClientAssertionCredential(tenant, client, async () => token, options);
}

export function managedCredential(surroundings: Surroundings, clientId: string | undefined): Credential {
  refuseOwnValues(surroundings, MANAGED_VARIABLES);
  const httpClient = pipelineOver(serverClient({ ...withoutProxies(surroundings), retries: 2, stallMs: 10_000 }));
  return new ManagedIdentityCredential({ ...ONCE, httpClient, ...(clientId && { clientId }) });
}
