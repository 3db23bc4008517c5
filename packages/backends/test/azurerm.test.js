import { verify } from "node:crypto";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { discreet, IDENTITY, mockService, openIn, readIn } from "./mock-service.js";

const APPLICATION = { tenant_id: "tenant", client_id: "app" };
let cloud;

function answer({ path, form, query }, origin) {
  if (path === "/metadata/endpoints")
    return [
      200,
      { authentication: { loginEndpoint: origin }, resourceManager: origin, suffixes: { storage: "invalid" } },
    ];
  if (form.client_secret === "marzipan")
    return [401, { error: "invalid_client", error_description: "AADSTS1: marzipan is wrong" }];
  if (path === "/tenant/oauth2/v2.0/token")
    return [200, { token_type: "Bearer", expires_in: 3600, access_token: `for-${form.scope}` }];
  if (path === "/ci") return [200, { value: "from-github", oidcToken: "from-devops" }];
  if (path === "/identity")
    return [200, { access_token: `managed-${query.resource}`, expires_on: `${Math.floor(Date.now() / 1000) + 86400}` }];
  if (path.endsWith("/storageAccounts/states"))
    return [200, { properties: { primaryEndpoints: { blob: `${origin}/blobs/` } } }];
  if (query.sig === "marzipan") return [403, {}, { "x-ms-error-code": "AuthenticationFailed" }];
  return [404, {}, { "x-ms-error-code": "BlobNotFound" }];
}

beforeEach(async () => {
  cloud = await mockService(answer);
});

const inCloud = (settings, variables, files) => [
  "azurerm",
  {
    ...{
      storage_account_name: "states",
      container_name: "c",
      key: "k",
      resource_group_name: "g",
      subscription_id: "s",
    },
    ...{ metadata_host: cloud.host, lookup_blob_endpoint: true, use_azuread_auth: true, use_cli: false },
    ...settings,
  },
  { SSL_CERT_FILE: "ca.pem", ...variables },
  files,
];
const read = (...args) => readIn(...inCloud(...args));
const signIn = () => cloud.last("/token").form;
const blobAuthorization = () => cloud.last("/blobs/c/k").headers.authorization;

test("a secret from a file gives a token for each service, which is kept", async () => {
  const backend = await openIn(
    ...inCloud({ ...APPLICATION, client_secret_file_path: "secret" }, {}, { secret: "\ufeffright\r\n" }),
  );
  await backend.store("default").read();
  await backend.store("default").read();
  expect(signIn()).toMatchObject({ client_id: "app", client_secret: "right" });
  expect(blobAuthorization()).toBe("Bearer for-https://storage.azure.com/.default");
  expect(cloud.last("/storageAccounts").headers.authorization).toBe(`Bearer for-${cloud.origin}/.default`);
  expect(cloud.requests.filter(({ path }) => path.endsWith("/token")).length).toBe(2);
});

test.each([
  ["client_certificate", () => IDENTITY.pkcs12("open").toString("base64")],
  ["client_certificate_path", () => "app.pfx"],
])("%s signs an assertion", async (name, value) => {
  await read(
    { ...APPLICATION, [name]: value(), client_certificate_password: "open" },
    {},
    { "app.pfx": IDENTITY.pkcs12("open") },
  );
  const [header, claims, signature] = signIn().client_assertion.split(".");
  const key = {
    key: IDENTITY.cert,
    ...(JSON.parse(Buffer.from(header, "base64url")).alg === "PS256" && { padding: 6 }),
  };
  expect(verify("sha256", Buffer.from(`${header}.${claims}`), key, Buffer.from(signature, "base64url"))).toBe(true);
});

test("GitHub is asked for a federated token", async () => {
  const variables = { ACTIONS_ID_TOKEN_REQUEST_URL: `${cloud.origin}/ci?run=1`, ACTIONS_ID_TOKEN_REQUEST_TOKEN: "job" };
  await read({}, { ...variables, ARM_USE_OIDC: "true", ARM_TENANT_ID: "tenant", ARM_CLIENT_ID: "app" });
  expect(cloud.last("/ci")).toMatchObject({
    query: { run: "1", audience: "api://AzureADTokenExchange" },
    headers: { authorization: "Bearer job" },
  });
  expect(signIn().client_assertion).toBe("from-github");
});

test("Azure DevOps is asked for a federated token", async () => {
  const settings = { ...APPLICATION, use_oidc: true, ado_pipeline_service_connection_id: "link" };
  await read(settings, { SYSTEM_OIDCREQUESTURI: `${cloud.origin}/ci`, SYSTEM_ACCESSTOKEN: "job" });
  expect(cloud.last("/ci")).toMatchObject({ method: "POST", query: { serviceConnectionId: "link" } });
  expect(signIn().client_assertion).toBe("from-devops");
});

test("AKS gives the application and its token", async () => {
  const variables = { AZURE_TENANT_ID: "tenant", AZURE_CLIENT_ID: "pod", AZURE_FEDERATED_TOKEN_FILE: "token" };
  await read({ use_aks_workload_identity: true }, variables, { token: "from-aks\n" });
  expect(signIn()).toMatchObject({ client_id: "pod", client_assertion: "from-aks" });
});

test("a managed identity is asked for at msi_endpoint", async () => {
  await read({ use_msi: true, client_id: "app", msi_endpoint: `${cloud.origin}/identity` });
  expect(cloud.last("/identity")).toMatchObject({ query: { client_id: "app" }, headers: { metadata: "true" } });
  expect(blobAuthorization()).toBe("Bearer managed-https://storage.azure.com");
});

test("a managed identity is asked for where the platform says, if the process agrees", async () => {
  const variables = { IDENTITY_ENDPOINT: `${cloud.origin}/identity`, IDENTITY_HEADER: "platform" };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  await expect(read({ use_msi: true }, { ...variables, IDENTITY_HEADER: "other" })).rejects.toThrow(
    "IDENTITY_HEADER must be the same",
  );
  await read({ use_msi: true }, variables);
  expect(blobAuthorization()).toBe("Bearer managed-https://storage.azure.com");
});

test("az gives a token, and the subscription", async () => {
  const az = `#!/bin/sh\necho '{"accessToken":"'$WHO-$6'","subscription":"chosen","expires_on":4000000000}'`;
  await read({ use_cli: true, subscription_id: null }, { WHO: "me" }, { az });
  expect(cloud.last("/storageAccounts").path).toContain("/subscriptions/chosen/");
  expect(blobAuthorization()).toBe("Bearer me-https://storage.azure.com");
});

test("a shared access signature goes in the query", async () => {
  await read({ ...APPLICATION, client_secret: "right", sas_token: "?sv=1&sig=a%2Bb" });
  expect([cloud.last("/blobs").query, blobAuthorization()]).toEqual([{ sv: "1", sig: "a+b" }, undefined]);
});

test.each([
  [{ ...APPLICATION, client_secret: "marzipan" }, "AADSTS1"],
  [{ ...APPLICATION, client_secret: "right", sas_token: "sig=marzipan" }, "AuthenticationFailed"],
  [{ ...APPLICATION, client_secret_file_path: "marzipan" }, 'file that "client_secret_file_path" names: ENOENT'],
  [{ ...APPLICATION, client_secret: "marzipan", client_secret_file_path: "ca.pem" }, "more than one way"],
  [{ ...APPLICATION, client_certificate: "marzipan" }, "PKCS #12"],
  [{ client_secret: "marzipan" }, '"tenant_id" and "client_id"'],
  [{ ...APPLICATION, use_oidc: true }, "no way to sign in"],
  [{ use_cli: true }, "az command cannot be run"],
  [{ access_key: "marzipan!" }, "base64"],
  [{ use_azuread_auth: false, resource_group_name: null }, "Give one of"],
  [{ storage_account_name: "a.b/" }, "lower-case letters"],
  [{ tenant_id: "a&b" }, "must be an ID"],
])("%j is refused", (settings, words) => expect(read(settings)).rejects.toThrow(discreet(words)));
