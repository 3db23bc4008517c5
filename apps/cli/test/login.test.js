import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "./sandbox.js";

const FILE = ".terraform.d/credentials.tfrc.json";
const TOKEN = "open-sesame";
const oauth = (url) =>
  `"login.v1" = { client = "cli", authz = "${url}/authz", token = "${url}/token", ports = [20000, 29999] }`;
const pasted = (url) => `"tfe.v2" = "${url}/api/v2"`;

/** A host on loopback, and a home whose CLI configuration says where its services are. */
async function hostWith(services, files = {}, settings = "") {
  let asked;
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://host");
    if (pathname === "/authz") {
      asked = Object.fromEntries(searchParams);
      const back = asked.redirect_uri.replace("localhost", "127.0.0.1");
      return response.writeHead(302, { location: `${back}?code=c&state=${asked.state}` }).end();
    }
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    const isAllowed =
      pathname === "/token"
        ? form.code === "c" &&
          form.redirect_uri === asked.redirect_uri &&
          createHash("sha256").update(form.code_verifier).digest("base64url") === asked.code_challenge
        : pathname === "/api/v2/account/details" && request.headers.authorization === `Bearer ${TOKEN}`;
    response.writeHead(isAllowed ? 200 : 401).end(JSON.stringify(isAllowed ? { access_token: TOKEN } : {}));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  const configuration = `host "${host}" {\n services = { ${services(`http://${host}`)} }\n}\n${settings.replace("HOST", host)}`;
  return { host, ...sandbox({ ".terraformrc": configuration, ...files }) };
}

/** Starts a login, and gives the page that it prints. */
async function begin({ start, host }) {
  const login = start(`login ${host}`, { input: "yes\n" });
  let output = "";
  login.child.stdout.on("data", (part) => {
    output += part;
  });
  await login.until("state=");
  return { ...login, page: new URL(/http:\S+/.exec(output)[0]) };
}

const answer = (page, query) =>
  fetch(`${page.searchParams.get("redirect_uri").replace("localhost", "127.0.0.1")}?${query}`);

test("login keeps a token beside the others, and logout takes only that away", async () => {
  const others = { credentials: { "other.test": { token: "theirs" } } };
  const box = await hostWith(oauth, { [FILE]: JSON.stringify(others) });
  const { page, done } = await begin(box);
  expect((await answer(page, "code=stray&state=wrong")).status).toBe(400);
  await fetch(page);
  expect(await done).toMatchObject({ code: 0, text: expect.not.stringContaining(TOKEN) });
  expect(JSON.parse(box.read(FILE)).credentials).toEqual({ ...others.credentials, [box.host]: { token: TOKEN } });
  expect(statSync(box.path(FILE)).mode & 0o777).toBe(0o600);
  expect((await box.run(`logout ${box.host}`)).stdout).toContain("Removed");
  expect(JSON.parse(box.read(FILE))).toEqual(others);
  expect(await box.run(`logout ${box.host}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No credentials"),
  });
});

test.each([
  ["access_denied", ({ page }) => answer(page, `error=access_denied&state=${page.searchParams.get("state")}`)],
  ["Operation cancelled", ({ child }) => child.kill("SIGINT")],
])("a login that ends with %s stores nothing", async (words, end) => {
  const box = await hostWith(oauth);
  const login = await begin(box);
  await end(login);
  expect(await login.done).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  expect(box.has(FILE)).toBe(false);
});

test("a pasted token is checked, and goes to the credentials helper", async () => {
  const helper = ".terraform.d/plugins/terraform-credentials-safe";
  const box = await hostWith(
    pasted,
    { [helper]: '#!/bin/sh\necho "$1 $(cat)" >> told' },
    'credentials_helper "safe" {}',
  );
  chmodSync(box.path(helper), 0o755);
  expect(await box.run(`login ${box.host}`, { input: "yes\nwrong\n" })).toMatchObject({ code: 1 });
  expect(await box.run(`login ${box.host}`, { input: `yes\n${TOKEN}\n` })).toMatchObject({ code: 0 });
  await box.run(`logout ${box.host}`);
  expect([box.read("told"), box.has(FILE)]).toEqual([`store {"token":"${TOKEN}"}\nforget \n`, false]);
});

test.each([
  ["Login cancelled", oauth, ""],
  ["no way to log in", () => "", ""],
  ["not an HTTPS address", () => oauth("file://"), ""],
  ["has a credentials block", oauth, 'credentials "HOST" { token = "mine" }'],
])("login stops with: %s", async (words, services, settings) => {
  const box = await hostWith(services, {}, settings);
  expect(await box.run(`login ${box.host}`, { input: "no\n" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(words),
  });
});
