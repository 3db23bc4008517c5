import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { netrcHeaders, openNetwork } from "../src/index.ts";
import { scratch, serve } from "./server.js";

function homeWith(name, text) {
  const HOME = scratch();
  writeFileSync(join(HOME, name), text);
  return { HOME };
}

test("a host block says where a service is, and each path is asked for once, with the host's token", async () => {
  const { url, requests } = await serve((_, response) => response.end("{}"));
  const environment = homeWith(
    ".terraformrc",
    `host "registry.test" {\n services = { "modules.v1" = "${url}/v1" }\n}\ncredentials "registry.test" { token = "t" }`,
  );
  const network = openNetwork({ environment });
  expect(network.isOverridden("Registry.Test")).toBe(true);
  await Promise.all([1, 2].map(() => network.ask("registry.test", "modules.v1", ["a b", "versions"])));
  expect(requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ["/v1/a%20b/versions", "Bearer t"],
  ]);
  await expect(network.ask("registry.test", "providers.v1", [])).rejects.toThrow("does not offer");
});

test("services may be a block with quoted names, and text that only looks like one is left alone", async () => {
  const { url, requests } = await serve((_, response) => response.end("{}"));
  const host = `host "a.test" { services { "modules.v1" = "${url}/v1", "providers.v1" = "${url}" } }`;
  const environment = homeWith(".terraformrc", `${host}\ncredentials "a.test" {\n"token" = "services {"\n}`);
  await openNetwork({ environment }).ask("a.test", "modules.v1", ["x"]);
  expect(requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([["/v1/x", "Bearer services {"]]);
});

test("a token in the environment wins over the file's, and goes to no other host", async () => {
  const home = homeWith(".terraformrc", 'credentials "my-registry.test" { token = "file" }');
  const network = openNetwork({ environment: { ...home, TF_TOKEN_my__registry_test: "variable" } });
  expect(await network.headersFor("my-registry.test")).toEqual({ authorization: "Bearer variable" });
  expect(await network.headersFor("other.test")).toEqual({});
});

test("a fault in the CLI configuration is shown without its text", async () => {
  const network = openNetwork({
    environment: homeWith(".terraformrc", 'credentials "a.test" { token = ["hunter2"] }'),
  });
  const { diagnostics } = await network.headersFor("a.test").catch((thrown) => thrown);
  expect(diagnostics[0].summary).toBe("Invalid CLI configuration");
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});

test.each([
  ["https://a.test/x", "me:one"],
  ["https://b.test/x", "guest:two"],
  ["https://own@a.test/x", undefined],
])(".netrc gives %s the login %s", (url, pair) => {
  const home = homeWith(".netrc", "machine a.test login me password one\ndefault login guest password two\n");
  expect(netrcHeaders(new URL(url), home).authorization).toBe(pair && `Basic ${btoa(pair)}`);
});

test.each([
  'credentials = { "a.test" = { token = "${t}%{" } }',
  'credentials { "a.test" { token = "${t}%{" } }',
  'credentials "a.test"\n{\n token = "old"\n token = "${t}%{"\n}',
  '{"credentials": {"a.test": {"token": "${t}%{"}}}',
  '\ufeff{"credentials": [{"a.test": [{"token": "${t}%{"}]}]}',
])("%j gives a token", async (text) => {
  const network = openNetwork({ environment: homeWith(".terraformrc", text) });
  expect(await network.headersFor("a.test")).toEqual({ authorization: "Bearer ${t}%{" });
});

test("credentials with no host are refused", async () => {
  const network = openNetwork({ environment: homeWith(".terraformrc", 'credentials { token = "t" }') });
  await expect(network.headersFor("a.test")).rejects.toThrow("must have a name");
});

test("a helper that is not installed, and a folder named .netrc, give no login", async () => {
  const environment = homeWith(".terraformrc", 'credentials_helper "keychain" {}');
  mkdirSync(join(environment.HOME, ".netrc"));
  expect(await openNetwork({ environment }).headersFor("a.test")).toEqual({});
  expect(netrcHeaders(new URL("https://a.test"), environment)).toEqual({});
});
