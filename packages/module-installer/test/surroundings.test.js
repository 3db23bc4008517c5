import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseModuleSource } from "@terrace/addrs";
import { expect, onTestFinished, test, vi } from "vitest";
import { copyModule, installedLocator, moduleInstaller } from "../src/index.ts";

/** A bucket with one file under `net/`, whose content is the key that asked for it. */
async function bucket() {
  const server = createServer(({ url, headers }, response) => {
    if (!url.includes("list-type")) return response.end(/=(\w+)\//.exec(headers.authorization)[1]);
    return response.end("<ListBucketResult><Contents><Key>net/signer</Key></Contents></ListBucketResult>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return parseModuleSource(`s3::http://127.0.0.1:${server.address().port}/modules/net`);
}

test("two installers in one process each sign with their own keys, and install in their own folder", async () => {
  vi.stubEnv("AWS_ACCESS_KEY_ID", "process").stubEnv("AWS_SECRET_ACCESS_KEY", "s");
  onTestFinished(() => vi.unstubAllEnvs());
  const source = await bucket();
  async function signer(variables) {
    const workingDirectory = mkdtempSync(join(tmpdir(), "terrace-"));
    onTestFinished(() => rmSync(workingDirectory, { recursive: true }));
    writeFileSync(join(workingDirectory, "keys"), "[default]\naws_access_key_id = file\naws_secret_access_key = s");
    const environment = { HOME: workingDirectory, AWS_EC2_METADATA_DISABLED: "true", ...variables };
    const installer = moduleInstaller({ dataDirectory: ".terraform", workingDirectory, environment });
    expect((await installer.locate({ path: ["net"], source, parentDirectory: "." })).directory).toBe(
      ".terraform/modules/net",
    );
    installer.save();
    return readFileSync(join(workingDirectory, ".terraform/modules/net/signer"), "utf8");
  }
  const projects = [{ AWS_ACCESS_KEY_ID: "own", AWS_SECRET_ACCESS_KEY: "s" }, { AWS_SHARED_CREDENTIALS_FILE: "keys" }];
  expect(await Promise.all(projects.map(signer))).toEqual(["own", "file"]);
  await expect(signer({})).rejects.toThrow("no AWS credentials were found");
});

test("a misspelt option is refused by name, and an installer's options serve a locator too", async () => {
  const misspelt = { dataDirectory: ".terraform", upgrde: true };
  for (const start of [moduleInstaller, installedLocator, (options) => copyModule("./none", options)]) {
    await expect(async () => start(misspelt)).rejects.toThrow('no option "upgrde". Did you mean "upgrade"?');
  }
  expect(installedLocator({ dataDirectory: ".terraform", upgrade: true })).toBeTypeOf("function");
});
