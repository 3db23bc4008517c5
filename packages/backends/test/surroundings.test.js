// One process serves several projects: each backend keeps to the folder and the environment that it was given.
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseJson, valueFromJson } from "@terrace/values";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { backendKind, localBackend } from "../src/index.ts";
import { LOCK, made, stateOf } from "./records.js";

afterEach(() => vi.unstubAllEnvs());

function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return server.address().port;
}

const open = (type, settings, options) =>
  backendKind(type).open(valueFromJson(parseJson(JSON.stringify(settings))), options);

/** An empty bucket, or an `http` backend with no state. Gives its address, and the authorization of each request. */
async function emptyServer() {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.headers.authorization);
    request.resume();
    if (request.method === "GET") response.writeHead(404).end("<Error><Code>NoSuchKey</Code></Error>");
    else response.end();
  });
  return { seen, url: `http://127.0.0.1:${await listen(server)}` };
}

test("a local state's files are all in the working directory, and are named as they were given", async () => {
  const workingDirectory = scratch();
  const backend = await open("local", { path: "states/a.tfstate" }, { workingDirectory });
  await backend.createWorkspace("blue");
  const store = backend.store("default");
  await store.lock(LOCK);
  await expect(backend.store("default").lock(LOCK)).rejects.toThrow("is using states/a.tfstate.");
  await store.save(stateOf("a"));
  await store.unlock();
  const next = backend.store("default");
  await next.save(stateOf("b"));
  await next.record(made("c"));
  await next.unlock();
  expect(readdirSync(workingDirectory, { recursive: true }).sort()).toEqual([
    "states",
    "states/.a.tfstate.journal",
    "states/a.tfstate",
    "states/a.tfstate.backup",
    "terraform.tfstate.d",
    "terraform.tfstate.d/blue",
  ]);
  await expect(localBackend({ workingDirectory, state: "states/a.tfstate/x" }).store("default").read()).rejects.toThrow(
    /^[^/]*states\/a.tfstate\/x: ENOTDIR: not a directory, open 'states\/a.tfstate\/\.?x/,
  );
});

test("two S3 backends each sign with their own keys, for their own region and endpoint", async () => {
  const decoy = await emptyServer();
  const variables = (name, url) => ({
    AWS_ACCESS_KEY_ID: name,
    AWS_SECRET_ACCESS_KEY: "s",
    AWS_REGION: `${name}-1`,
    AWS_ENDPOINT_URL: url,
  });
  for (const [name, value] of Object.entries(variables("process", decoy.url))) vi.stubEnv(name, value);
  const before = { ...process.env };
  async function project(name) {
    const [{ seen, url }, workingDirectory] = [await emptyServer(), scratch()];
    const options = { workingDirectory, environment: { HOME: workingDirectory, ...variables(name, url) } };
    const backend = await open("s3", { bucket: "b", key: "k", use_path_style: true }, options);
    await backend.store("default").save(stateOf("a"));
    expect(readdirSync(join(workingDirectory, ".terraform"))).toEqual(["journals"]);
    return [...new Set(seen.map((header) => /=(\w+)\/\d+\/([\w-]+)/.exec(header).slice(1).join()))];
  }
  expect(await Promise.all(["one", "two"].map(project))).toEqual([["one,one-1"], ["two,two-1"]]);
  expect([decoy.seen, { ...process.env }]).toEqual([[], before]);
});

test("the http backend takes its address and login from the given environment alone", async () => {
  const { seen, url } = await emptyServer();
  vi.stubEnv("TF_HTTP_ADDRESS", url).stubEnv("TF_HTTP_PASSWORD", "process");
  await expect(open("http", {}, { environment: {} })).rejects.toThrow('"address" is required');
  const backend = await open("http", {}, { environment: { TF_HTTP_ADDRESS: url, TF_HTTP_USERNAME: "me" } });
  await backend.store("default").read();
  expect(seen).toEqual([`Basic ${btoa("me:")}`]);
});

test.each([
  ["own", { PGPASSWORD: "own" }],
  ["st:red", { PGPASSFILE: "passwords" }],
  [undefined, {}],
])("PostgreSQL is sent the password %s, and nothing of the process's", async (password, variables) => {
  for (const name of ["USER", "DATABASE", "PASSWORD", "OPTIONS", "REPLICATION", "APPNAME"])
    vi.stubEnv(`PG${name}`, "process");
  const workingDirectory = scratch();
  const lines = "127.0.0.1:*:*:other:wrong\r\n*:*:me:me:st\\:red\r\n*:*:*:*:later\r\n";
  writeFileSync(join(workingDirectory, "passwords"), lines, { mode: 0o600 });
  const messages = [];
  const ASK_FOR_PASSWORD = Buffer.from("520000000800000003", "hex");
  const server = createTcpServer((socket) =>
    socket.on("data", (bytes) => (messages.push(bytes) === 1 ? socket.write(ASK_FOR_PASSWORD) : socket.destroy())),
  );
  const conn_str = `host=127.0.0.1 port=${await listen(server)} sslmode=disable search_path=x`;
  const environment = { HOME: workingDirectory, PGUSER: "me", ...variables };
  const backend = await open("pg", { conn_str }, { workingDirectory, environment });
  await expect(backend.workspaces()).rejects.toThrow(password ? "terminated" : "asks for a password");
  expect(messages[0].toString("utf8", 8)).toMatch(/^search_path\0x\0user\0me\0database\0me\0/);
  expect(messages.join()).not.toContain("process");
  expect(
    messages
      .find(([type]) => type === 112)
      ?.toString("utf8", 5)
      .slice(0, -1),
  ).toBe(password);
});

test("a misspelt option is refused by name", async () => {
  const words = 'no option "workingDirectroy". Did you mean "workingDirectory"?';
  expect(() => localBackend({ workingDirectroy: "x" })).toThrow(words);
  await expect(open("local", {}, { workingDirectroy: "x" })).rejects.toThrow(words);
});
