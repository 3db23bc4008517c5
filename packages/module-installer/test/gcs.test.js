import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseModuleSource } from "@terrace/addrs";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { moduleInstaller } from "../src/index.ts";

const zipOf = (text) => zipSync({ note: Buffer.from(text) });
const OBJECTS = {
  "net.zip": zipOf("newest"),
  "net.zip#7": zipOf("older"),
  "a b/": "",
  "a b/main.tf": "",
  "a b/note": "loose",
  "a bc/note": "other",
};
const BUCKET = "gcs::https://www.googleapis.com/storage/v1/modules";

/** Installs from a bucket in memory, which lists one object a page. Gives the file, and who was asked with what. */
async function install(source, variables) {
  const HOME = mkdtempSync(join(tmpdir(), "terrace-gcs-"));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  const asked = new Set();
  async function send({ url: text, headers, saveTo }) {
    const url = new URL(text);
    const { prefix, pageToken = 0, generation } = Object.fromEntries(url.searchParams);
    asked.add(`${url.origin} ${headers.authorization}`);
    const reply = (status, json = {}) => ({ status, url, headers: {}, body: Buffer.from(JSON.stringify(json)) });
    if (url.pathname === "/storage/v1/b/modules/o") {
      const name = Object.keys(OBJECTS).filter((name) => name.startsWith(prefix))[pageToken];
      return reply(200, name && { items: [{ name }], nextPageToken: `${Number(pageToken) + 1}` });
    }
    const content =
      OBJECTS[decodeURIComponent(url.pathname).replace("/modules/", "") + (generation ? `#${generation}` : "")];
    if (content !== undefined) writeFileSync(saveTo, content);
    return reply(content === undefined ? 404 : 200);
  }
  const network = { environment: { HOME, GOOGLE_OAUTH_ACCESS_TOKEN: "t", ...variables }, send };
  const installer = moduleInstaller({ workingDirectory: HOME, dataDirectory: ".terraform", network });
  const request = { path: ["m"], source: parseModuleSource(source), parentDirectory: "." };
  const { directory } = await installer.locate(request).finally(installer.save);
  return [readFileSync(join(HOME, directory, "note"), "utf8"), ...asked];
}

test.each([
  ["net.zip", "newest"],
  ["net.zip#7", "older"],
  ["a%20b", "loose"],
])("%s gives the %s module", async (path, note) => {
  expect(await install(`${BUCKET}/${path}`)).toEqual([note, "https://storage.googleapis.com Bearer t"]);
});

test("an emulator gets no token", async () => {
  expect(await install(`${BUCKET}/net.zip`, { STORAGE_EMULATOR_HOST: "127.0.0.1:9" })).toEqual([
    "newest",
    "http://127.0.0.1:9 undefined",
  ]);
});

test.each([
  [`${BUCKET}/absent.zip`, "status 404"],
  [`${BUCKET}/absent`, "has nothing under absent/"],
  [BUCKET, "does not have the form"],
  ["gcs::https://modules.test/storage/v1/modules/net.zip", "does not have the form"],
])("%s is refused", async (source, words) => {
  await expect(install(source)).rejects.toThrow(words);
});
