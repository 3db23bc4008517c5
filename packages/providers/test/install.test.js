import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseConstraints } from "@terrace/addrs";
import { zipSync } from "fflate";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  checkLocks,
  currentPlatform,
  filesystemMirror,
  installProviders,
  lockProviders,
  providerSources,
  readCliConfig,
  writeLockFile,
} from "../src/node/index.ts";
import { decodeLocks, encodeLocks } from "../src/node/install/lock-file.ts";
import { hashPackage } from "../src/node/install/package-hash.ts";
import { downloadPackage } from "../src/node/install/sources/source.ts";
import { put, putProvider, scratch } from "./folders.js";

const THING = "registry.terraform.io/test/thing";
const TWIN = "registry.opentofu.org/test/thing";
const sha256 = (data, encoding = "hex") => createHash("sha256").update(data).digest(encoding);
const requiring = (constraints) => new Map([[THING, parseConstraints(constraints, "provider")]]);

function project() {
  const root = scratch();
  const [mirror, dataDirectory] = [join(root, "mirror"), join(root, "data")];
  return {
    root,
    mirror,
    installed: (version, address = THING) => join(dataDirectory, "providers", address, version, currentPlatform()),
    zip: (version, files) =>
      put(join(mirror, THING, `terraform-provider-thing_${version}_${currentPlatform()}.zip`), zipSync(files)),
    install: ({ constraints = "", ...options } = {}) =>
      installProviders({
        requirements: requiring(constraints),
        locks: new Map(),
        sources: () => [filesystemMirror(mirror)],
        environment: { TERRACE_CACHE: "off" },
        dataDirectory,
        ...options,
      }),
  };
}

describe("installing", () => {
  test("chooses the newest allowed release, and keeps it until an upgrade", async () => {
    const { mirror, install, installed } = project();
    for (const version of ["1.2.0", "1.10.0", "2.0.0", "3.0.0-rc1"]) putProvider(mirror, THING, version);
    const { locks } = await install({ constraints: "~> 1.0" });
    expect(locks.get(THING)).toEqual({
      version: "1.10.0",
      constraints: "~> 1.0",
      hashes: [hashPackage(installed("1.10.0"))],
    });
    expect((await install({ locks, sources: () => [] })).locks.get(THING).version).toBe("1.10.0");
    expect((await install({ locks, constraints: "2.0.0" })).diagnostics[0].detail).toContain("-upgrade");
    expect((await install({ locks, upgrade: true })).locks.get(THING)).toMatchObject({
      version: "2.0.0",
      hashes: [hashPackage(installed("2.0.0"))],
    });
    expect((await install({ constraints: "> 5" })).diagnostics[0].detail).toContain("1.10.0, 2.0.0");
    expect([checkLocks(locks, requiring("< 2")), checkLocks(locks, requiring(">= 2")).length]).toEqual([[], 1]);
  });

  test("says how to replace an address that has no namespace", async () => {
    const requirements = new Map([["registry.terraform.io/-/thing", parseConstraints("", "provider")]]);
    expect((await project().install({ requirements })).diagnostics[0].detail).toContain("state replace-provider");
  });

  test("unpacks a zip that matches a zh: hash, and adds its h1:", async () => {
    const { zip, install, installed } = project();
    const archive = zip("1.0.0", { "terraform-provider-thing": Buffer.from("a"), "doc/b": Buffer.from("b") });
    const hashes = [`zh:${sha256(readFileSync(archive))}`, "h1:otherPlatform="];
    const { locks } = await install({ locks: new Map([[THING, { version: "1.0.0", hashes }]]) });
    const listing = `${sha256("b")}  doc/b\n${sha256("a")}  terraform-provider-thing\n`;
    expect(locks.get(THING).hashes).toEqual([...hashes, `h1:${sha256(listing, "base64")}`]);
    expect(readFileSync(join(installed("1.0.0"), "doc/b"), "utf8")).toBe("b");
  });

  test.each([
    ["leaves its folder", { "terraform-provider-thing": Buffer.of(1), "../../escaped": Buffer.of(1) }, [], "leads out"],
    ["holds no provider", { README: Buffer.of(1) }, [], "no provider executable"],
    ["has another hash", { "terraform-provider-thing": Buffer.of(1) }, ["h1:other="], "none of the checksums"],
  ])("refuses a zip that %s, and keeps what was there", async (_, files, hashes, fault) => {
    const { zip, install, installed } = project();
    zip("1.0.0", files);
    const earlier = put(join(installed("1.0.0"), "terraform-provider-thing"), "earlier");
    const { diagnostics } = await install({ locks: new Map([[THING, { version: "1.0.0", hashes }]]) });
    expect(diagnostics).toMatchObject([
      { summary: "Failed to install provider", detail: expect.stringContaining(fault) },
    ]);
    expect([readFileSync(earlier, "utf8"), readdirSync(join(earlier, "../.."))]).toEqual([
      "earlier",
      [currentPlatform()],
    ]);
  });

  test("survives a mirror that is the data directory itself", async () => {
    const { root, install, installed } = project();
    const providers = join(root, "data/providers");
    const hash = hashPackage(putProvider(providers, THING, "1.0.0"));
    expect((await install({ sources: () => [filesystemMirror(providers)] })).diagnostics).toEqual([]);
    expect(hashPackage(installed("1.0.0"))).toBe(hash);
  });

  test("follows a lock that names OpenTofu's host, and keeps both hosts' hashes", async () => {
    const { mirror, install, installed } = project();
    const twinLock = { version: "1.0.0", constraints: "", hashes: [hashPackage(putProvider(mirror, TWIN, "1.0.0"))] };
    const ownLock = { ...twinLock, hashes: [hashPackage(putProvider(mirror, THING, "1.0.0"))] };
    const fromTofu = new Map([[TWIN, twinLock]]);
    expect((await install({ locks: fromTofu })).locks).toEqual(fromTofu);
    expect([existsSync(installed("1.0.0", TWIN)), existsSync(installed("1.0.0"))]).toEqual([true, false]);
    expect(checkLocks(fromTofu, requiring("1.0.0"))).toEqual([]);
    const both = new Map([...fromTofu, [THING, ownLock]]);
    expect((await install({ locks: both })).locks).toEqual(both);
  });

  /** A mirror that passes for OpenTofu's registry, and vouches for another platform. */
  const asRegistry = (mirror) => () => {
    const source = filesystemMirror(mirror);
    const fetch = async (request) => source.fetch(request).then((found) => found && { ...found, hashes: ["zh:other"] });
    return [{ ...source, isRegistry: true, fetch }];
  };

  test("OpenTofu's package serves Terraform's lock if it matches, and leaves it as it is", async () => {
    const { mirror, install, installed } = project();
    const locks = new Map([
      [THING, { version: "1.0.0", constraints: "", hashes: [hashPackage(putProvider(mirror, TWIN, "1.0.0"))] }],
    ]);
    expect(await install({ locks, sources: asRegistry(mirror) })).toEqual({ locks, diagnostics: [] });
    expect([existsSync(installed("1.0.0")), existsSync(installed("1.0.0", TWIN))]).toEqual([true, false]);
  });

  test.each([false, true])("another build is refused until it is locked too (upgrade: %s)", async (upgrade) => {
    const { mirror, install, installed } = project();
    putProvider(mirror, TWIN, "1.0.0");
    const [locks, sources] = [new Map([[THING, { version: "1.0.0", hashes: ["h1:a="] }]]), asRegistry(mirror)];
    const { diagnostics } = await install({ locks, sources, upgrade });
    expect(diagnostics[0].detail).toContain('run "terrace providers lock test/thing"');
    expect([existsSync(installed("1.0.0")), existsSync(installed("1.0.0", TWIN))]).toEqual([false, false]);
    const both = await lockProviders({ requirements: requiring(""), locks, sources, platforms: [currentPlatform()] });
    expect(await install({ locks: both.locks, sources, upgrade })).toEqual({ locks: both.locks, diagnostics: [] });
    expect(both.locks.get(THING)).toBe(locks.get(THING));
  });

  test("a mirror cannot get past a lock by offering the other host's name", async () => {
    const { mirror, install } = project();
    putProvider(mirror, TWIN, "1.0.0");
    const { diagnostics } = await install({ locks: new Map([[THING, { version: "1.0.0", hashes: ["h1:a="] }]]) });
    expect(diagnostics[0].detail).toContain("was not found");
  });
});

test("a package's hash is cached once its files have settled, and notices a change", () => {
  const directory = putProvider(scratch(), THING, "1.0.0", "aa");
  const entries = new Map();
  const cache = { read: (_, key) => entries.get(key), write: vi.fn((_, key, content) => entries.set(key, content)) };
  const first = hashPackage(directory, cache);
  expect(cache.write).toHaveBeenCalledTimes(0);
  vi.setSystemTime(Date.now() + 10_000);
  onTestFinished(() => vi.useRealTimers());
  expect([hashPackage(directory, cache), hashPackage(directory, cache)]).toEqual([first, first]);
  expect(cache.write).toHaveBeenCalledTimes(1);
  put(join(directory, readdirSync(directory)[0]), "changed");
  expect(hashPackage(directory, cache)).not.toBe(first);
});

describe("the lock file", () => {
  const text = `# Ours.

provider "example.com/a/b" {
  version = "1.0.0"
}

provider "example.com/a-x/b" {
  version     = "2.0.0"
  constraints = "~> 2.0"
  hashes = [
    "h1:a=",
    "zh:b",
  ]
}
`;

  test("is written back as it was, with its comment", () => {
    const path = put(join(scratch(), "lock.hcl"), text);
    const locks = new Map([...decodeLocks(text, path)].reverse());
    writeLockFile(path, locks);
    expect(readFileSync(path, "utf8")).toBe(text);
    expect(decodeLocks(encodeLocks(locks), path)).toEqual(locks);
  });

  test.each([
    ['"1.0.0"', '"../1"', "Invalid provider version number"],
    ['"example.com/a/b"', '"a/b"', "Invalid provider source address"],
    ["a-x", "a", "Duplicate provider lock"],
    ['"zh:b"', '"b"', "Invalid provider hash string"],
    ['"zh:b"', "1", "list of texts"],
    ["hashes", "hashs", "Unsupported argument"],
  ])("with %s as %s is refused", (from, to, fault) =>
    expect(() => decodeLocks(text.replace(from, to), "lock.hcl")).toThrow(fault),
  );
});

describe("the CLI configuration", () => {
  function configure(text, pluginDirectories) {
    const HOME = scratch();
    if (text) put(join(HOME, ".terraformrc"), text);
    const environment = { HOME, XDG_DATA_DIRS: HOME };
    const config = readCliConfig(environment);
    return { HOME, config, sources: providerSources({ config, environment, pluginDirectories }) };
  }
  const names = (sources) => sources.map(({ name }) => name);
  const methods = `plugin_cache_dir = "\${HOME}/cache"
    credentials "example.com" { token = "hunter2" }
    provider_installation {
      dev_overrides {
        "test/other" = "/build"
      }
      filesystem_mirror {
        path    = "/mirror"
        include = ["test/*"]
      }
      network_mirror {
        url     = "https://example.com/"
        exclude = ["registry.terraform.io/*/*"]
      }
    }`;

  test("picks methods by pattern", () => {
    const { HOME, config, sources } = configure(methods);
    expect(config).toMatchObject({
      overrides: new Map([["registry.terraform.io/test/other", "/build"]]),
      pluginCache: { directory: `${HOME}/cache` },
    });
    expect(names(sources(THING))).toEqual(["/mirror"]);
    expect(names(sources(TWIN))).toEqual(["/mirror", "https://example.com/"]);
    expect(names(configure(methods, ["here"]).sources(TWIN))).toEqual(["here"]);
  });

  test("without methods, uses the usual folders before a registry", () => {
    const { HOME, sources } = configure();
    expect(names(sources(THING))).toEqual(["its registry"]);
    putProvider(join(HOME, ".terraform.d/plugins"), THING, "1.0.0");
    expect(names(sources(THING))).toEqual([join(HOME, ".terraform.d/plugins")]);
  });

  test("keeps a provider that is excluded from its registry out of OpenTofu's too", () => {
    const { sources } = configure('provider_installation {\n direct { exclude = ["registry.terraform.io/test/*"] }\n}');
    expect([names(sources(TWIN, THING)), names(sources(TWIN))]).toEqual([[], ["its registry"]]);
  });

  test("refuses provider_installation as an argument", () => {
    expect(() => configure("provider_installation = { direct = {} }")).toThrow("is a block");
  });

  test("reports a fault by its line, without the text", () => {
    const fault = { detail: expect.stringMatching(/\.terraformrc:2: /), range: undefined };
    expect(() => configure(methods.replace('"hunter2" }', '"hunter2" oops }'))).toThrow(
      expect.objectContaining({
        diagnostics: expect.arrayContaining([expect.objectContaining(fault)]),
        message: expect.not.stringContaining("hunter2"),
      }),
    );
  });
});

test("a package is downloaded with the login in .netrc, unless it has a token", async () => {
  const workingDirectory = scratch();
  put(join(workingDirectory, "logins"), "machine store.test login me password pw");
  const send = vi.fn(async () => ({ status: 200 }));
  const network = { workingDirectory, environment: { NETRC: "logins" }, send };
  for (const headers of [{}, { authorization: "token" }])
    await downloadPackage(network, { url: "https://store.test/a.zip", headers }, {});
  expect(send.mock.calls.map(([{ headers }]) => headers.authorization)).toEqual([`Basic ${btoa("me:pw")}`, "token"]);
});
