import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseConstraints } from "@terrace/addrs";
import { openNetwork, readCliFiles } from "@terrace/download";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import * as providers from "../src/node/index.ts";
import { put, putProvider, scratch } from "./folders.js";

const THING = "example.com/test/thing";
const PLATFORM = providers.currentPlatform();
const ZIP = `terraform-provider-thing_1.0.0_${PLATFORM}.zip`;
const wanted = { requirements: new Map([[THING, parseConstraints("", "provider")]]), locks: new Map() };

function project(variables) {
  const workingDirectory = scratch();
  const environment = { HOME: join(workingDirectory, "home"), TERRACE_CACHE: "off", ...variables };
  return { surroundings: { workingDirectory, environment }, at: (...parts) => join(workingDirectory, ...parts) };
}

test("the CLI configuration, its mirror and cache, and what is written, are all in the working directory", async () => {
  const { surroundings, at } = project({ TF_CLI_CONFIG_FILE: "cli.tfrc", TMPDIR: "." });
  const { workingDirectory, environment } = surroundings;
  put(at("cli.tfrc"), 'plugin_cache_dir = "cache"\nprovider_installation {\nfilesystem_mirror { path = "mirror" }\n}');
  put(at("mirror", THING, ZIP), zipSync({ "terraform-provider-thing": Buffer.from("program") }));
  const config = providers.readCliConfig(environment, { workingDirectory });
  const given = { ...wanted, ...surroundings, sources: providers.providerSources({ config, ...surroundings }) };
  expect(given.sources(THING).map(({ name }) => name)).toEqual(["mirror"]);

  const { locks } = await providers.installProviders({
    ...given,
    dataDirectory: "data",
    pluginCache: config.pluginCache,
  });
  providers.writeLockFile("locks.hcl", locks, { workingDirectory });
  expect(providers.sameLocks(providers.readLockFile("locks.hcl", { workingDirectory }), locks)).toBe(true);
  const onPackage = (fetched) => providers.addToMirror("copy", fetched, locks, { workingDirectory });
  expect(await providers.lockProviders({ ...given, platforms: [PLATFORM], onPackage })).toEqual({
    locks,
    diagnostics: [],
  });

  expect(readdirSync(workingDirectory).sort()).toEqual(["cache", "cli.tfrc", "copy", "data", "locks.hcl", "mirror"]);
  expect([at("data/providers", THING, "1.0.0", PLATFORM), at("copy", THING, ZIP)].map(existsSync)).toEqual([
    true,
    true,
  ]);
});

test.each([
  ["terraform.d/plugins", []],
  ["given", ["given"]],
])("%s is searched in the working directory", async (folder, pluginDirectories) => {
  const { surroundings, at } = project();
  putProvider(at(folder), THING, "1.2.3");
  const sources = providers.providerSources({ config: {}, pluginDirectories, ...surroundings });
  expect(sources(THING).map(({ name }) => name)).toEqual([folder]);
  const { locks } = await providers.installProviders({ ...wanted, ...surroundings, sources, dataDirectory: "data" });
  expect(locks.get(THING).version).toBe("1.2.3");
});

test("files that were read once serve the providers' settings and the network's", async () => {
  const { surroundings, at } = project({ TF_CLI_CONFIG_FILE: "cli.tfrc" });
  const { workingDirectory, environment } = surroundings;
  put(at("cli.tfrc"), 'plugin_cache_dir = "cache"\ncredentials "example.com" { token = "t" }');
  const files = readCliFiles(environment, { workingDirectory });
  put(at("cli.tfrc"), "no longer valid");
  const cliFiles = () => files;
  expect(providers.readCliConfig(environment, { cliFiles }).pluginCache.directory).toBe("cache");
  expect(await openNetwork({ ...surroundings, cliFiles }).headersFor("example.com")).toEqual({
    authorization: "Bearer t",
  });
});

test.each([
  [providers.pluginPool, []],
  [providers.installProviders, []],
  [providers.lockProviders, []],
  [providers.providerSources, []],
  [providers.readCliConfig, [{}]],
  [providers.filesystemMirror, ["x"]],
])("%o refuses a misspelt option", async (call, before) => {
  await expect(async () => call(...before, { workingDirectroy: "x" })).rejects.toThrow(
    `${call.name} has no option "workingDirectroy". Did you mean "workingDirectory"?`,
  );
});
