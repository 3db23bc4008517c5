// Each kind of storage, empty and on loopback, behind the backend that uses it.
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseJson, valueFromJson } from "@terrace/values";
import pg from "pg";
import { onTestFinished } from "vitest";
import { backendKind } from "../src/index.ts";
import { upload } from "./faults.js";

const { POSTGRES_URL, CI } = process.env;

/** Keeps a text at each path. It speaks enough of S3, and of the `http` backend's protocol with `/lock` as the lock. */
async function objectServer() {
  const objects = new Map();
  async function answer({ method, url, headers }, body) {
    const [path] = url.split("?");
    if (method === "GET")
      return objects.has(path) ? [200, objects.get(path)] : [404, "<Error><Code>NoSuchKey</Code></Error>"];
    if (method === "LOCK" && objects.has(path)) return [423, objects.get(path)];
    if (headers["if-none-match"] && objects.has(path)) return [412, "<Error><Code>PreconditionFailed</Code></Error>"];
    if (method === "DELETE" || method === "UNLOCK") objects.delete(path);
    else await upload(() => objects.set(path, body));
    return [200];
  }
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request, await text(request)).catch(() => [403]);
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    get: () => objects.get("/b/state"),
    put: (content) => objects.set("/b/state", content),
  };
}

/** Each gives a backend's settings, and another program's way to get and put the default workspace's state. */
const KINDS = {
  local(directory) {
    const path = join(directory, "terraform.tfstate");
    return {
      settings: {},
      get: () => (existsSync(path) ? readFileSync(path, "utf8") : undefined),
      put: (content) => writeFileSync(path, content),
    };
  },

  async http() {
    const { url, get, put } = await objectServer();
    return {
      get,
      put,
      settings: { address: `${url}/b/state`, lock_address: `${url}/lock`, unlock_address: `${url}/lock` },
    };
  },

  async s3() {
    const { url, get, put } = await objectServer();
    const login = { region: "eu-west-1", access_key: "test", secret_key: "test", endpoints: { s3: url } };
    return { get, put, settings: { ...login, bucket: "b", key: "state", use_path_style: true, use_lockfile: true } };
  },

  async pg() {
    if (!POSTGRES_URL) throw new Error("run the tests under scripts/with-postgres");
    const [client, schema] = [new pg.Client(POSTGRES_URL), `contract_${process.pid}`];
    await client.connect();
    onTestFinished(() => client.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`).finally(() => client.end()));
    return {
      settings: { conn_str: POSTGRES_URL, schema_name: schema },
      get: async () => (await client.query(`SELECT data FROM ${schema}.states`)).rows[0]?.data,
      put: (content) => client.query(`UPDATE ${schema}.states SET data = $1`, [content]),
    };
  },
};

export const TYPES = Object.keys(KINDS).filter((type) => type !== "pg" || POSTGRES_URL || CI === "true");

export async function emptyStorage(type) {
  const workingDirectory = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(workingDirectory, { recursive: true }));
  const { settings, get, put } = await KINDS[type](workingDirectory);
  const options = { workingDirectory, environment: { HOME: workingDirectory } };
  const backend = await backendKind(type).open(valueFromJson(parseJson(JSON.stringify(settings))), options);
  const files = (ending) =>
    readdirSync(workingDirectory, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => join(workingDirectory, name));
  return { open: () => backend.store("default"), get, put, files };
}
