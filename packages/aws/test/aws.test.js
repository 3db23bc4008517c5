import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { httpClient } from "@terrace/download";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AwsConfiguration, findCredentials } from "../src/index.ts";

const LATER = "2099-01-01T00:00:00Z";
const KEYS = { AWS_ACCESS_KEY_ID: "variables", AWS_SECRET_ACCESS_KEY: "s" };
const keys = (id) => `aws_access_key_id = ${id}\naws_secret_access_key = s\n`;
let directory;
let server;
let url;

/** Stands in for STS, SSO and a container's service. Each key that it gives tells how it was asked for. */
async function answer(request, response) {
  const form = new URLSearchParams(await text(request));
  const { authorization, "x-amz-sso_bearer_token": bearer } = request.headers;
  const action = form.get("Action");
  if (action) {
    const id = `${form.get("WebIdentityToken") ?? /Credential=([^/]+)/.exec(authorization)[1]}-${form.get("RoleArn")}`;
    const found = `<AccessKeyId>${id}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>`;
    const result = `<Credentials>${found}<Expiration>${LATER}</Expiration></Credentials>`;
    return response.end(`<${action}Response><${action}Result>${result}</${action}Result></${action}Response>`);
  }
  const roleCredentials = { accessKeyId: bearer, secretAccessKey: "s", sessionToken: "t", expiration: 4e12 };
  const container = { AccessKeyId: `container-${authorization}`, SecretAccessKey: "s", Token: "t", Expiration: LATER };
  return response.end(JSON.stringify(bearer ? { roleCredentials } : container));
}

function put(path, content) {
  mkdirSync(dirname(join(directory, path)), { recursive: true });
  writeFileSync(join(directory, path), content);
}

beforeEach(async () => {
  directory = mkdtempSync(join(tmpdir(), "terrace-"));
  server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}`;
  put("token", "own");
  put("process.ini", `[default]\n${keys("PROCESS")}[process]\n${keys("PROCESS")}`);
  // None of this may ever be used.
  const decoys = {
    AWS_ACCESS_KEY_ID: "PROCESS",
    AWS_SECRET_ACCESS_KEY: "s",
    AWS_PROFILE: "process",
    AWS_SHARED_CREDENTIALS_FILE: join(directory, "process.ini"),
    AWS_ENDPOINT_URL: "http://127.0.0.1:1",
    AWS_USE_FIPS_ENDPOINT: "true",
    AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE: join(directory, "process.ini"),
    AWS_EC2_METADATA_SERVICE_ENDPOINT: "http://127.0.0.1:1",
    WHO: "PROCESS",
  };
  for (const [name, value] of Object.entries(decoys)) vi.stubEnv(name, value);
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.close();
  rmSync(directory, { recursive: true });
});

function read(config, variables, options) {
  put(".aws/config", config);
  const environment = { HOME: directory, AWS_EC2_METADATA_DISABLED: "true", ...variables };
  return AwsConfiguration.read({
    workingDirectory: directory,
    environment,
    send: httpClient({ environment }),
    ...options,
  });
}

async function signer(config, variables, options) {
  const aws = await read(config, { AWS_ENDPOINT_URL_STS: url, ...variables }, options);
  return (await findCredentials(aws, { sts: aws.client("sts", "eu-west-1") })()).accessKeyId;
}

const BOTH = `[default]\n${keys("default")}[profile a]\n${keys("a")}`;
const A = { AWS_PROFILE: "a" };
const COMMAND = `printf '{"Version":1,"AccessKeyId":"%s-%s","SecretAccessKey":"s"}' "$WHO" "$(cat token)"`;

test.each([
  ["default", BOTH, {}],
  ["a", BOTH, A],
  ["variables", BOTH, { ...A, ...KEYS }],
  ["a", BOTH, KEYS, { profile: "a" }],
  ["own-r", BOTH, { AWS_WEB_IDENTITY_TOKEN_FILE: "token", AWS_ROLE_ARN: "r" }],
  ["own-r", "[profile a]\nrole_arn = r\nweb_identity_token_file = token", A],
  ["a-r", `[profile a]\nrole_arn = r\nsource_profile = a\n${keys("a")}`, A],
  [
    "c-r-q",
    `[default]\nrole_arn = q\nsource_profile = b\n[profile b]\nrole_arn = r\nsource_profile = c\n[profile c]\n${keys("c")}`,
    {},
  ],
  ["a", BOTH, { AWS_DEFAULT_PROFILE: "a" }],
  ["default", BOTH, { AWS_PROFILE: "default", AWS_DEFAULT_PROFILE: "a" }],
  ["older", BOTH, { AWS_ACCESS_KEY: "older", AWS_SECRET_KEY: "s" }],
  ["own-r", BOTH, { ...A, AWS_WEB_IDENTITY_TOKEN_FILE: "token", AWS_ROLE_ARN: "r" }],
  ["a-r", `${BOTH}role_arn = r`, A],
  ["a-r-q", `${BOTH}role_arn = r\n[profile b]\nrole_arn = q\nsource_profile = a`, { AWS_PROFILE: "b" }],
  ["me-own-r", `[default]\nrole_arn = r\ncredential_process = ${COMMAND}`, { WHO: "me", PATH: process.env.PATH }],
  ["variables-r", "[profile a]\nrole_arn = r\ncredential_source = Environment", KEYS, { profile: "a" }],
  ["me-own", `[default]\ncredential_process = ${COMMAND}`, { WHO: "me", PATH: process.env.PATH }],
])("signs as %s with %j and %j", async (expected, config, variables, options) => {
  expect(await signer(config, variables, options)).toBe(expected);
});

test("the shared files are found from the working directory, and read anew", async () => {
  for (const id of ["first", "second"]) {
    put("keys/file", `[default]\n${keys(id)}`);
    expect(await signer("", { AWS_SHARED_CREDENTIALS_FILE: "keys/file" })).toBe(id);
  }
});

test("a container's service gets the environment's own token", async () => {
  const variables = { AWS_CONTAINER_CREDENTIALS_FULL_URI: url, AWS_CONTAINER_AUTHORIZATION_TOKEN: "mine" };
  expect(await signer("", variables)).toBe("container-mine");
  expect(await signer("[profile a]\nregion = eu-west-1", { ...variables, ...A })).toBe("container-mine");
});

test("an SSO profile uses the token in the home folder, which must be the process's", async () => {
  const config = "[profile a]\nsso_start_url = s\nsso_region = eu-west-1\nsso_account_id = 1\nsso_role_name = r";
  const cached = JSON.stringify({ accessToken: "session", expiresAt: LATER });
  put(`.aws/sso/cache/${createHash("sha1").update("s").digest("hex")}.json`, cached);
  const variables = { ...A, AWS_ENDPOINT_URL_SSO: url };
  await expect(signer(config, variables)).rejects.toThrow("HOME must be the same");
  vi.stubEnv("HOME", directory).stubEnv("AWS_ENDPOINT_URL_SSO", url).stubEnv("AWS_USE_FIPS_ENDPOINT", "false");
  expect(await signer(config, variables)).toBe("session");
});

test.each([
  ["no AWS credentials were found", "", {}],
  ['no AWS profile "a"', "", A],
  ['no AWS profile "a"', BOTH.replace("profile a", "profile b"), { AWS_DEFAULT_PROFILE: "a" }],
  ["AWS_ROLE_ARN is not", BOTH, { AWS_WEB_IDENTITY_TOKEN_FILE: "token" }],
  [
    "is its own source",
    "[profile a]\nrole_arn = r\nsource_profile = b\n[profile b]\nrole_arn = r\nsource_profile = a",
    A,
  ],
  ["needs an MFA code", `${BOTH}role_arn = r\nsource_profile = default\nmfa_serial = m`, A],
  ["Environment gives no credentials", "[profile a]\nrole_arn = r\ncredential_source = Environment", A],
  ["credential_process failed: locked", "[default]\ncredential_process = echo locked >&2 && exit 1", {}],
  [/^credential_process did not print credentials of version 1$/, "[default]\ncredential_process = echo hunter2", {}],
  [
    "ENDPOINT must be the same",
    "",
    { AWS_EC2_METADATA_DISABLED: "", AWS_EC2_METADATA_SERVICE_ENDPOINT: "http://127.0.0.1:2" },
  ],
])("says: %s", async (words, config, variables) => {
  await expect(signer(config, variables)).rejects.toThrow(words);
});

const SERVICES = "[default]\nendpoint_url = profile\nservices = x\n[services x]\ns3 =\n  endpoint_url = service";

test.each([
  [undefined, "", {}],
  ["profile", "[default]\nendpoint_url = profile", {}],
  ["service", SERVICES, {}],
  ["all", SERVICES, { AWS_ENDPOINT_URL: "all" }],
  ["one", SERVICES, { AWS_ENDPOINT_URL: "all", AWS_ENDPOINT_URL_S3: "one" }],
  [undefined, SERVICES, { AWS_ENDPOINT_URL: "all", AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: "true" }],
])("the endpoint is %s with %j and %j", async (endpoint, config, variables) => {
  expect((await read(config, variables)).client("s3", "eu-west-1")).toMatchObject({ endpoint, useFipsEndpoint: false });
});

test("the question of a credential_process is shown, and its keys are not", async () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const config = `[default]\ncredential_process = echo Code? >&2 && ${COMMAND}`;
  await signer(config, { PATH: process.env.PATH });
  const shown = write.mock.calls.join();
  write.mockRestore();
  expect(shown).toBe("Code?\n");
});
