// The backends whose servers scripts/serve starts. The store reaches each through a front that can make a request fail.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { expectSuccess, httpClient } from "@terrace/download";
import { onTestFinished } from "vitest";
import { azureProxy } from "../../../scripts/servers/azure.js";
import { mayFail, upload } from "./faults.js";

const SERVE = fileURLToPath(new URL("../../../scripts/serve", import.meta.url));
const serve = (cwd, ...args) => promisify(execFile)(process.execPath, [SERVE, ...args], { cwd });

/** The stand-in for Cloud Storage needs nothing installed. */
export const canServe = (type) => type === "gcs" || Boolean(process.env.SERVE_HOME);

const running = new Map();
let names = 0;
const newName = () => `s${names++}`;

async function start(type) {
  if (!canServe(type)) throw new Error("set SERVE_HOME to a folder for the servers of scripts/serve");
  const folder = mkdtempSync(join(tmpdir(), "terrace-serve-"));
  await serve(folder, type);
  const read = (file) => readFileSync(join(folder, type, file), "utf8");
  const pairs = (file, pattern) =>
    Object.fromEntries(Array.from(read(file).matchAll(pattern), (match) => match.slice(1)));
  const env = pairs("env", /^export (\w+)='(.*)'$/gm);
  const tls = env.CURL_CA_BUNDLE && { cert: read("tls.crt"), key: read("tls.key") };
  const client = httpClient({ environment: {}, tls: { ca: tls?.cert } });
  return { folder, env, tls, client, config: pairs("config.tfbackend", /^(\w+) = "(.*)"$/gm) };
}

function server(type) {
  if (!running.has(type)) running.set(type, start(type));
  return running.get(type);
}

export async function stopServers() {
  for (const [type, started] of running) {
    running.delete(type);
    const { folder } = await started;
    await serve(folder, "stop", type);
    rmSync(folder, { recursive: true, force: true });
  }
}

async function listening(listener) {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void listener.close());
  return listener.address().port;
}

/** Gives its port. With `isSecure` it has the server's own certificate. */
function front({ client, tls }, origin, isSecure = false) {
  async function pass(request) {
    const { method, url } = request;
    const { connection: _, ...headers } = request.headers;
    const body = await buffer(request);
    const send = () =>
      client({ method, url: origin + url, headers, body: "content-length" in headers ? body : undefined });
    // A session is renewed on a timer, which would shift the count.
    if (url.startsWith("/v1/session/")) return send();
    if (method !== "GET" && method !== "HEAD") return upload(send);
    mayFail("read");
    return send();
  }
  async function answer(request, response) {
    const { status, headers, body } = await pass(request).catch(() => ({ status: 403 }));
    response.writeHead(status, headers).end(body);
  }
  return listening(isSecure ? https.createServer(tls, answer) : http.createServer(answer));
}

/** Another program's requests, straight to the server. */
const asking =
  ({ client }, base, standing) =>
  async (method, route, body, headers) =>
    expectSuccess(await client({ method, url: base + route, body, headers: { ...standing, ...headers } }));

/** Beside what storages.js asks for, each gives `ask`, the state's `name`, and `stored`: the names of all that it has left. */
export const SERVED = {
  async azurerm() {
    const [served, name] = [await server("azurerm"), newName()];
    const { BLOB_URL, BLOB_TOKEN, BLOB_KEY, SSL_CERT_FILE } = served.env;
    const port = await front(served, new URL(BLOB_URL).origin, true);
    const proxy = await listening(azureProxy("states.blob.azure.test:443", port));
    const ask = asking(served, BLOB_URL, { authorization: `Bearer ${BLOB_TOKEN}`, "x-ms-version": "2023-11-03" });
    async function put(content) {
      const told = (await ask("HEAD", `/${name}`)).headers["x-ms-meta-terraformlockid"];
      const lease = told && { "x-ms-meta-terraformlockid": told, "x-ms-lease-id": JSON.parse(atob(told)).ID };
      await ask("PUT", `/${name}`, content, { "x-ms-blob-type": "BlockBlob", ...lease });
    }
    const listed = async (more = "") =>
      `${(await ask("GET", `?restype=container&comp=list&prefix=${name}${more}`)).body}`;
    return {
      name,
      ask,
      put,
      settings: { ...served.config, key: name, access_key: BLOB_KEY },
      environment: { SSL_CERT_FILE, HTTPS_PROXY: `http://127.0.0.1:${proxy}` },
      get: async () => `${(await ask("GET", `/${name}`)).body}`,
      stored: async (more) => (await listed(more)).match(/(?<=<Name>)[^<]+/g) ?? [],
    };
  },

  async gcs() {
    const [served, name] = [await server("gcs"), newName()];
    const { GCS_URL, GCS_TOKEN } = served.env;
    const ask = asking(served, GCS_URL, { authorization: `Bearer ${GCS_TOKEN}` });
    const object = `${name}%2Fdefault.tfstate`;
    const storage_custom_endpoint = `http://127.0.0.1:${await front(served, GCS_URL)}/storage/v1/`;
    return {
      name,
      ask,
      settings: { ...served.config, prefix: name, storage_custom_endpoint },
      get: async () => `${(await ask("GET", `/storage/v1/b/states/o/${object}?alt=media`)).body}`,
      put: (content) => ask("POST", `/upload/storage/v1/b/states/o?uploadType=media&name=${object}`, content),
      stored: async () =>
        JSON.parse((await ask("GET", `/storage/v1/b/states/o?prefix=${name}/`)).body).items.map((item) => item.name),
    };
  },

  async consul() {
    const [served, name] = [await server("consul"), `${newName()}/app`];
    const origin = `http://${served.config.address}`;
    const ask = asking(served, `${origin}/v1`, { "x-consul-token": served.config.access_token });
    return {
      name,
      ask,
      settings: { ...served.config, path: name, address: `127.0.0.1:${await front(served, origin)}` },
      get: async () => `${(await ask("GET", `/kv/${name}?raw`)).body}`,
      put: (content) => ask("PUT", `/kv/${name}`, content),
      stored: async () => JSON.parse((await ask("GET", "/kv/?keys")).body).filter((key) => key.startsWith(name)),
    };
  },

  async kubernetes() {
    const [served, suffix] = [await server("kubernetes"), newName()];
    const { API_URL, API_TOKEN } = served.env;
    const ask = asking(served, API_URL, { authorization: `Bearer ${API_TOKEN}` });
    const name = `tfstate-default-${suffix}`;
    const [secrets, leases] = [
      "/api/v1/namespaces/default/secrets",
      "/apis/coordination.k8s.io/v1/namespaces/default/leases",
    ];
    const read = async (route) => JSON.parse((await ask("GET", route)).body);
    const namesAt = async (route) =>
      (await read(`${route}?labelSelector=tfstateSecretSuffix=${suffix}`)).items.map((item) => item.metadata.name);
    const patchOf = (content) => JSON.stringify({ data: { tfstate: gzipSync(content).toString("base64") } });
    return {
      name,
      ask,
      settings: { secret_suffix: suffix, host: `http://127.0.0.1:${await front(served, API_URL)}`, token: API_TOKEN },
      get: async () => `${gunzipSync(Buffer.from((await read(`${secrets}/${name}`)).data.tfstate, "base64"))}`,
      put: (content) =>
        ask("PATCH", `${secrets}/${name}`, patchOf(content), { "content-type": "application/merge-patch+json" }),
      stored: async () => [...(await namesAt(secrets)), ...(await namesAt(leases))],
    };
  },
};
