import { beforeEach, expect, test } from "vitest";
import { discreet, IDENTITY, mockService, openIn, readIn } from "./mock-service.js";
import { stateOf } from "./records.js";

let google;

function answer({ path, form, headers }) {
  if (form.refresh_token === "marzipan")
    return [400, { error: "invalid_grant", error_description: "marzipan has expired" }];
  if (headers.authorization === "Bearer marzipan") return [401, { error: { message: "marzipan is no token" } }];
  if (path.endsWith("/token"))
    return [200, { access_token: `by-${form.grant_type?.split(":").at(-1) ?? "instance"}`, expires_in: 3600 }];
  if (path.endsWith(":generateAccessToken"))
    return [200, { accessToken: "stand-in", expireTime: "2100-01-01T00:00:00Z" }];
  if (path === "/ci") return [200, { value: "from-github" }];
  return [path.endsWith("/o") ? 200 : 404];
}

beforeEach(async () => {
  google = await mockService(answer, { isSecure: false });
});

const inBucket = (settings, variables, files) => [
  "gcs",
  { bucket: "b", storage_custom_endpoint: `${google.origin}/storage/v1/`, ...settings },
  { GCE_METADATA_HOST: google.host, ...variables },
  files,
];
const read = (...args) => readIn(...inBucket(...args));
const used = () => google.last("tfstate").headers.authorization;
const user = (refresh_token) => ({
  type: "authorized_user",
  client_id: "a",
  client_secret: "b",
  refresh_token,
  token_uri: `${google.origin}/token`,
});
const impersonationUrl = () => `${google.origin}/v1/projects/-/serviceAccounts/a@b.test:generateAccessToken`;
const federation = (more) =>
  JSON.stringify({
    type: "external_account",
    audience: "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/p/providers/ci",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: `${google.origin}/token`,
    ...more,
  });

test("a service account's key is exchanged at its own address", async () => {
  const key = {
    type: "service_account",
    client_email: "a@b.test",
    private_key: IDENTITY.key,
    token_uri: `${google.origin}/token`,
  };
  await read({ credentials: "~/key.json" }, {}, { "key.json": `\ufeff${JSON.stringify(key)}\r\n` });
  expect(used()).toBe("Bearer by-jwt-bearer");
});

test("gcloud's file is found in the given home, and its project is billed", async () => {
  await read(
    {},
    {},
    { ".config/gcloud/application_default_credentials.json": JSON.stringify({ ...user("r"), quota_project_id: "p" }) },
  );
  expect(google.last("tfstate").headers).toMatchObject({
    authorization: "Bearer by-refresh_token",
    "x-goog-user-project": "p",
  });
});

test("a federated token is read from a file, and exchanged through our client", async () => {
  const files = { "ci.json": federation({ credential_source: { file: "jwt" } }), jwt: "from-gitlab" };
  await read({}, { GOOGLE_APPLICATION_CREDENTIALS: "ci.json" }, files);
  expect([google.last("/token").form.subject_token, used()]).toEqual(["from-gitlab", "Bearer by-token-exchange"]);
  // Node's own fetch and the library's both offer more encodings.
  expect(google.last("/token").headers["accept-encoding"]).toBe("gzip");
});

test("a federated token is asked of GitHub, and a service account stands in", async () => {
  const credential_source = { url: `${google.origin}/ci`, format: { type: "json", subject_token_field_name: "value" } };
  await read({ credentials: federation({ credential_source, service_account_impersonation_url: impersonationUrl() }) });
  expect([google.last("/token").form.subject_token, used()]).toEqual(["from-github", "Bearer stand-in"]);
});

test("gcloud's file may impersonate", async () => {
  const file = {
    type: "impersonated_service_account",
    source_credentials: user("r"),
    service_account_impersonation_url: impersonationUrl(),
  };
  await read({ credentials: JSON.stringify(file) });
  expect([google.last(":generate").headers.authorization, used()]).toEqual([
    "Bearer by-refresh_token",
    "Bearer stand-in",
  ]);
});

test("the instance comes last", async () => {
  await read({});
  expect([google.last("/token").headers["metadata-flavor"], used()]).toEqual(["Google", "Bearer by-instance"]);
});

test("an upload names its key in Cloud KMS, under a prefix without stray slashes", async () => {
  const backend = await openIn(...inBucket({ access_token: "t", prefix: "/a//b/", kms_encryption_key: "ring/key" }));
  await backend.store("default").save(stateOf("a"));
  expect(google.last("/upload").query).toMatchObject({ name: "a/b/default.tfstate", kmsKeyName: "ring/key" });
});

test.each([
  ["a token", () => ({ access_token: "marzipan" }), "is no token"],
  ["a sign-in", () => ({ credentials: JSON.stringify(user("marzipan")) }), "invalid_grant"],
  ["broken JSON", () => ({ credentials: '{"private_key": marzipan' }), "as JSON"],
  ["a key in place of a path", () => ({ credentials: "marzipan" }), "ENOENT"],
  ["another type", () => ({ credentials: '{"type": "other"}' }), '"other" are not supported'],
  ["a short key", () => ({ encryption_key: "marzipan" }), "32 bytes"],
  ["two keys", () => ({ encryption_key: "marzipan", kms_encryption_key: "k" }), "only one"],
])("%s is refused", (_, settings, words) => expect(read(settings())).rejects.toThrow(discreet(words)));
