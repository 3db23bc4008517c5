import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseJson, valueFromJson } from "@terrace/values";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { backendKind } from "../src/index.ts";
import { stateOf } from "./records.js";

const KEYS = "<AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>";
const ROLE = "arn:aws:iam::123456789012:role/deploy";
let directory;
let server;
let requests;
let failures;

/** Stands in for STS and for an empty bucket, and keeps what it was sent. */
beforeEach(async () => {
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  directory = mkdtempSync(join(tmpdir(), "terrace-"));
  [requests, failures] = [[], 0];
  server = createServer(async (request, response) => {
    const body = await text(request);
    if (failures-- > 0) return void request.socket.destroy();
    requests.push({ ...request.headers, method: request.method, url: request.url, body });
    if (request.headers["x-amz-target"]?.endsWith("GetItem"))
      return void response.writeHead(400).end('{"__type":"x#AccessDeniedException"}');
    const action = new URLSearchParams(body).get("Action");
    const result = `<Account>111</Account><Credentials>${KEYS}<Expiration>2099-01-01T00:00:00Z</Expiration></Credentials>`;
    if (action) response.end(`<${action}Response><${action}Result>${result}</${action}Result></${action}Response>`);
    else if (request.method === "GET") response.writeHead(404).end("<Error><Code>NoSuchKey</Code></Error>");
    else response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.close();
  rmSync(directory, { recursive: true });
});

const STATIC = { access_key: "STATIC", secret_key: "s" };

function open(more) {
  const url = `http://127.0.0.1:${server.address().port}`;
  const settings = {
    bucket: "b",
    key: "k",
    region: "eu-west-1",
    endpoints: { s3: url, sts: url, dynamodb: url },
    ...more,
  };
  const given = valueFromJson(parseJson(JSON.stringify({ use_path_style: true, ...settings })));
  return backendKind("s3").open(given, { journalDirectory: directory });
}

/** Gives the request that wrote the state. */
async function save(more, workspace = "default") {
  await (await open(more)).store(workspace).save(stateOf("a"));
  return requests.at(-1);
}

test("encryption, access and checksum settings reach the request, which is sent again if it breaks", async () => {
  failures = 1;
  const put = await save({ ...STATIC, encrypt: true, kms_key_id: "alias/k", acl: "bucket-owner-full-control" });
  expect(put).toMatchObject({
    "x-amz-server-side-encryption": "aws:kms",
    "x-amz-server-side-encryption-aws-kms-key-id": "alias/k",
    "x-amz-acl": "bucket-owner-full-control",
    "x-amz-checksum-sha256": createHash("sha256").update(put.body).digest("base64"),
  });
  const checksums = async () =>
    Object.keys(await save({ ...STATIC, skip_s3_checksum: true })).filter((name) => name.startsWith("x-amz-checksum"));
  expect([Object.keys(put).includes("x-amz-checksum-crc32"), await checksums()]).toEqual([
    false,
    ["x-amz-checksum-crc32"],
  ]);
  vi.stubEnv("AWS_REQUEST_CHECKSUM_CALCULATION", "when_required");
  expect(await checksums()).toEqual([]);
});

test("a customer's key is sent as it was given, for reading too", async () => {
  const key = Buffer.alloc(32, 200);
  await save({ ...STATIC, encrypt: true, sse_customer_key: key.toString("base64") });
  const expected = {
    "x-amz-server-side-encryption-customer-key": key.toString("base64"),
    "x-amz-server-side-encryption-customer-key-md5": createHash("md5").update(key).digest("base64"),
  };
  expect(requests).toMatchObject([expected, expected, expected]);
});

test.each([
  [undefined, "/b/env%3A/blue/k"],
  ["a/b", "/b/a/b/blue/k"],
  ["", "/b/blue/k"],
])("with the prefix %j, a workspace is at %s", async (prefix, path) => {
  expect((await save({ ...STATIC, workspace_key_prefix: prefix }, "blue")).url.split("?")[0]).toBe(path);
});

test("a named profile wins over the environment's keys, which win over AWS_PROFILE", async () => {
  const file = join(directory, "credentials");
  writeFileSync(file, "[team]\naws_access_key_id = PROFILE\naws_secret_access_key = s\n");
  const signer = async (more) =>
    /=(\w+)\//.exec((await save({ shared_credentials_files: [file], ...more })).authorization)[1];
  vi.stubEnv("AWS_PROFILE", "team");
  vi.stubEnv("AWS_ACCESS_KEY_ID", "");
  expect(await signer()).toBe("PROFILE");
  vi.stubEnv("AWS_ACCESS_KEY_ID", "ENVIRONMENT");
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", "s");
  expect([await signer(), await signer({ profile: "team" })]).toEqual(["ENVIRONMENT", "PROFILE"]);
});

test.each([
  [{ ...STATIC, assume_role: { role_arn: ROLE, duration: "1h30m", external_id: "x" } }, "ExternalId=x"],
  [
    { assume_role_with_web_identity: { role_arn: ROLE, duration: "90m", web_identity_token: "x" } },
    "WebIdentityToken=x",
  ],
])("a role is assumed: %j", async (settings, parameter) => {
  expect((await save(settings)).authorization).toContain("Credential=ROLE/");
  expect(requests[0].body.split("&")).toEqual(expect.arrayContaining(["DurationSeconds=5400", parameter]));
});

test.each([
  [{ allowed_account_ids: ["222"] }, 'is not in "allowed_account_ids"'],
  [{ forbidden_account_ids: ["111"] }, 'is in "forbidden_account_ids"'],
  [{ ec2_metadata_service_endpoint_mode: "IPv6" }, 'does not support "ec2_metadata_service_endpoint_mode"'],
  [{ key: "/k" }, '"key" must not start'],
  [{ bucket: null }, '"bucket" is required'],
  [{ use_lockfile: "perhaps" }, '"use_lockfile" must be of type bool'],
])("%j is refused", async (settings, words) => {
  await expect(save({ ...STATIC, ...settings })).rejects.toThrow(words);
});

test("a dot in a key is part of the default workspace's name alone, and workspaces never share a state", async () => {
  const path = async (key, workspace) => (await save({ ...STATIC, key }, workspace)).url.split("?")[0];
  expect([await path("./k"), await path("./k", "blue")]).toEqual(["/b/./k", "/b/env%3A/blue/k"]);
  await expect(path("../k", "blue")).rejects.toThrow("workspaces would share a state");
});

test("keys in the settings come before a web identity", async () => {
  const assume_role_with_web_identity = { role_arn: ROLE, web_identity_token: "x" };
  expect((await save({ ...STATIC, assume_role_with_web_identity })).authorization).toContain("Credential=STATIC/");
});

test("a shared file is found through variables", async () => {
  writeFileSync(join(directory, "file"), "[profile team]\naws_access_key_id = FOUND\naws_secret_access_key = s\n");
  vi.stubEnv("WHERE", directory);
  expect((await save({ profile: "team", shared_config_files: ["$WHERE/file"] })).authorization).toContain("FOUND/");
  vi.stubEnv("AWS_SHARED_CONFIG_FILE", join(directory, "file"));
  expect((await save({ profile: "team" })).authorization).toContain("FOUND/");
});

test("a state can be read without its digest", async () => {
  const { state } = await (await open({ ...STATIC, dynamodb_table: "t" })).store("default").read();
  expect([state.instances.size, requests.some((one) => one["x-amz-target"])]).toEqual([0, true]);
});

test("http_proxy serves HTTPS too", async () => {
  const [tunnels, url] = [[], `http://127.0.0.1:${server.address().port}`];
  server.on("connect", (request, socket) => tunnels.push(request.url) && socket.end("HTTP/1.1 403 No\r\n\r\n"));
  for (const name of ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"]) vi.stubEnv(name, "");
  const settings = { ...STATIC, endpoints: { s3: "https://s3.invalid", sts: url }, http_proxy: url, max_retries: 1 };
  await expect(save(settings)).rejects.toThrow("403");
  expect(tunnels).toContain("s3.invalid:443");
});
