import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseModuleSource } from "@terrace/addrs";
import { openNetwork } from "@terrace/download";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { moduleInstaller } from "../src/index.ts";

const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const ZIP = Buffer.from(zipSync({ "sub/note": Buffer.from("from the registry") }));
const LAYER = { mediaType: "archive/zip", digest: digestOf(ZIP) };
const PACKAGE = { artifactType: "application/vnd.opentofu.modulepkg", layers: [LAYER] };
const SOURCE = "oci://registry.test/team/net//sub";

/** Installs from a registry in memory, and gives the file, the manifest's name and how the token was asked for. */
async function install(source, { files = {}, manifest = PACKAGE, blob = ZIP, realm = "https://auth.test/token" } = {}) {
  const HOME = mkdtempSync(join(tmpdir(), "terrace-oci-"));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, name)), { recursive: true });
    writeFileSync(join(HOME, name), text, { mode: 0o700 });
  }
  const seen = {};
  async function send({ url, headers, body, saveTo }) {
    const reply = (status, text = "", headers = {}) => ({ status, headers, url, body: Buffer.from(text) });
    if (url.host === "auth.test") {
      const form = new URLSearchParams(body ?? url.search);
      expect([form.get("service"), form.get("scope")]).toEqual(["s", "repository:team/net:pull"]);
      seen.login = form.get("refresh_token") ?? atob(headers.authorization?.slice(6) ?? "");
      return reply(200, '{"token":"granted"}');
    }
    if (headers.authorization !== "Bearer granted")
      return reply(401, "", { "www-authenticate": `Bearer realm="${realm}",service="s"` });
    if (saveTo) writeFileSync(saveTo, blob);
    else seen.asked = url.href;
    return reply(200, JSON.stringify(manifest));
  }
  const network = { ...openNetwork({ workingDirectory: HOME, environment: { HOME, PATH: HOME } }), send };
  const installer = moduleInstaller({ workingDirectory: HOME, dataDirectory: ".terraform", network });
  const request = { path: ["m"], source: parseModuleSource(source), parentDirectory: "." };
  const { directory } = await installer.locate(request).finally(installer.save);
  return { ...seen, note: readFileSync(join(HOME, directory, "note"), "utf8") };
}

const PINNED = digestOf(JSON.stringify(PACKAGE));

test.each([
  ["", "latest"],
  ["?tag=v1.0", "v1.0"],
  [`?digest=${PINNED}`, PINNED],
])("%j is the manifest %s", async (query, name) => {
  const asked = `https://registry.test/v2/team/net/manifests/${name}`;
  expect(await install(SOURCE + query)).toEqual({ asked, login: "", note: "from the registry" });
});

const auths = (entries) =>
  JSON.stringify({ auths: Object.fromEntries(entries.map(([key, pair]) => [key, { auth: btoa(pair) }])) });
const OWN = { ".terraformrc": 'oci_credentials "registry.test" { username = "own", password = "p" }' };
const DOCKER = { ".docker/config.json": auths([["https://registry.test/v1/", "docker:p"]]) };

test.each([
  ["docker:p", DOCKER],
  ["own:p", { ...DOCKER, ...OWN }],
  [
    "team:p",
    {
      ...OWN,
      ".config/containers/auth.json": auths([
        ["registry.test/team", "team:p"],
        ["registry.test/team/ne", "no:p"],
      ]),
    },
  ],
  ["", { ...DOCKER, ".terraformrc": "oci_default_credentials { discover_ambient_credentials = false }" }],
  ["renew", { ".terraformrc": 'oci_credentials "registry.test" { refresh_token = "renew" }' }],
  [
    "helper:https://registry.test",
    {
      ".docker/config.json": '{"auths":{"registry.test":{}},"credsStore":"x"}',
      "docker-credential-x": `#!/bin/sh\nread -r host; printf '{"Username":"helper","Secret":"%s"}' "$host"`,
    },
  ],
])("the login is %j", async (login, files) => {
  expect(await install(SOURCE, { files })).toMatchObject({ login });
});

test.each([
  ["manifest does not match", `?digest=${digestOf("other")}`, {}],
  ["layer does not match", "", { blob: "other" }],
  ["not a module package", "", { manifest: { layers: [LAYER] } }],
  ["has 2 layers", "", { manifest: { ...PACKAGE, layers: [LAYER, LAYER] } }],
  ["is not a digest", "", { manifest: { ...PACKAGE, layers: [{ ...LAYER, digest: "../x" }] } }],
  ["not a valid tag", "?tag=../x", {}],
  ["and nothing else", `?tag=a&digest=${PINNED}`, {}],
  ["no HTTPS address", "", { realm: "http://auth.test/token" }],
])("says: %s", async (words, query, options) => {
  await expect(install(SOURCE + query, options)).rejects.toThrow(words);
});
