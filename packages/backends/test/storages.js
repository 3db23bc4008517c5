import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "@terrace/system";
import { parseJson, valueFromJson } from "@terrace/values";
import pg from "pg";
import { onTestFinished } from "vitest";
import { backendKind } from "../src/index.ts";
import { objectServer } from "./object-server.js";
import { canServe, SERVED } from "./served.js";

const { POSTGRES_URL, CI } = process.env;

/** Each gives a backend's settings, and another program's way to get and put the default workspace's state. */
const KINDS = {
  local(directory) {
    const path = join(directory, "terraform.tfstate");
    return {
      settings: {},
      get: () => (existsSync(path) ? readFileSync(path, "utf8") : undefined),
      put: (content) => writeFileSync(path, content),
      breakLock: () => writeAtomically(path, readFileSync(path)),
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

  ...SERVED,
};

const isThere = (type) => (type === "pg" ? POSTGRES_URL : !(type in SERVED) || canServe(type));

export const TYPES = Object.keys(KINDS).filter((type) => isThere(type) || CI === "true");

export async function emptyStorage(type) {
  const workingDirectory = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(workingDirectory, { recursive: true }));
  const { settings, environment, get, put, breakLock, ...more } = await KINDS[type](workingDirectory);
  const options = { workingDirectory, environment: { HOME: workingDirectory, ...environment } };
  const backendWith = (added) =>
    backendKind(type).open(valueFromJson(parseJson(JSON.stringify({ ...settings, ...added }))), options);
  const backend = await backendWith({});
  const files = (ending) =>
    readdirSync(workingDirectory, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => join(workingDirectory, name));
  const open = () => backend.store("default");
  return {
    ...more,
    backend,
    backendWith,
    open,
    get,
    put,
    files,
    breakLock: breakLock ?? ((id) => open().forceUnlock(id)),
  };
}
