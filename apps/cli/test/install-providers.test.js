import { readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { REFERENCE } from "../../../conformance/lib/needs.js";
import { gitServer } from "./servers/git.js";
import { onLoopback, succeeded } from "./servers/project.js";
import {
  makeSigner,
  mirrorProvider,
  PLATFORM,
  providerZip,
  publishModule,
  publishProvider,
  sha256,
} from "./servers/registry.js";

const LOCKS = ".terraform.lock.hcl";
const requiring = (source) => `terraform {\n required_providers {\n thing = { source = "${source}" }\n }\n}\n`;
const hashesIn = (box, scheme = "\\w+") => box.read(LOCKS).match(new RegExp(`"${scheme}:[^"]+"`, "g")) ?? [];
const fromMirror = (site) => `provider_installation {\n network_mirror { url = "${site.url}/mirror/" }\n}\n`;
const refusedFor = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

let signer;
beforeAll(async () => {
  signer = await makeSigner();
});

async function withRegistry(author = signer) {
  const loopback = await onLoopback();
  const paths = await publishProvider(loopback.site, author, "1.0.0");
  const address = `${loopback.site.host}/acme/thing`;
  const installed = `.terraform/providers/${address}/1.0.0/${PLATFORM}`;
  return { ...loopback, paths, address, installed, box: loopback.project(requiring(address)) };
}

test("a signed provider is installed and locked for all platforms, also when its key has expired", async () => {
  const author = await makeSigner({ date: new Date("2020-01-01"), keyExpirationTime: 60 });
  const { site, box, paths, address, installed } = await withRegistry(author);
  expect((await box.run("init")).text).toContain(`v1.0.0 (signed, key ID ${author.id})`);
  expect([hashesIn(box, "h1").length, hashesIn(box, "zh").length]).toEqual([1, 2]);
  expect((await box.run("providers")).stdout).toContain(`└── provider[${address}]`);

  site.routes.set((await publishProvider(site, author, "2.0.0")).archive, providerZip("altered"));
  const locks = box.read(LOCKS);
  expect(await box.run("init -upgrade")).toMatchObject(refusedFor("does not match its checksum"));
  expect(await box.run("init -lockfile=readonly")).toMatchObject(succeeded);
  expect([box.read(LOCKS), box.has(installed), site.count(new RegExp(paths.archive))]).toEqual([locks, true, 1]);
});

test.each([
  [
    "another key's signature",
    "was not made by a key",
    async ({ routes }, { sums }) => routes.set(`${sums}.sig`, await (await makeSigner()).sign(routes.get(sums))),
  ],
  [
    "a list changed after signing",
    "was not made by a key",
    ({ routes }, { sums }) => routes.set(sums, Buffer.from(`${routes.get(sums)}\n`)),
  ],
  ["no key", "gives no key", ({ routes }, { release }) => delete routes.get(release).signing_keys],
  [
    "a checksum that is not in the list",
    "not the one in the signed list",
    ({ routes }, { release, archive }) => {
      routes.get(release).shasum = sha256(routes.set(archive, providerZip("altered")).get(archive));
    },
  ],
])("a provider with %s is refused", async (_, fault, spoil) => {
  const { site, box, paths, installed } = await withRegistry();
  await spoil(site, paths);
  expect(await box.run("init")).toMatchObject(refusedFor(fault));
  expect([box.has(installed), box.has(LOCKS)]).toEqual([false, false]);
});

test("OpenTofu's build is locked under its own host, beside Terraform's entry, and never silently", async () => {
  const { site, project, configure } = await withRegistry();
  configure(`host "registry.opentofu.org" {\n services = { "providers.v1" = "${site.url}/providers/" }\n}`);
  const box = project(requiring("acme/thing"));
  const entry =
    'provider "registry.terraform.io/acme/thing" {\n  version = "1.0.0"\n  hashes = [\n    "h1:a=",\n  ]\n}\n';
  box.write({ [LOCKS]: entry });
  await publishProvider(site, signer, "2.0.0");
  expect(await box.run("init")).toMatchObject(refusedFor("terrace providers lock acme/thing"));
  expect(box.read(LOCKS)).toBe(entry);
  expect(await box.run("providers lock acme/thing")).toMatchObject(succeeded);
  expect(await box.run("init -lockfile=readonly")).toMatchObject(succeeded);
  expect(box.read(LOCKS)).toContain(entry);
  expect(box.read(LOCKS)).toContain('"registry.opentofu.org/acme/thing" {\n  version = "1.0.0"');
  expect((await box.run("init")).text).toContain("previously-installed registry.opentofu.org/acme/thing v1.0.0");
});

test("a network mirror gets its token, and a package must match its hashes", async () => {
  const { site, project, configure } = await onLoopback();
  const archive = mirrorProvider(site, "registry.terraform.io/acme/thing");
  site.token = "hunter2";
  configure(`${fromMirror(site)}credentials "${site.host}" { token = "hunter2" }`);
  expect(await project(requiring("acme/thing")).run("init")).toMatchObject(succeeded);
  site.routes.set(archive, providerZip("altered"));
  expect(await project(requiring("acme/thing")).run("init")).toMatchObject(refusedFor("that the mirror lists"));
});

test("runs share the plugin cache at once; a locked entry needs no download, and a damaged one is replaced", async () => {
  const { home, site, project, address, installed } = await withRegistry();
  const [env, entry] = [{ TF_PLUGIN_CACHE_DIR: home.path("cache") }, `cache/${address}/1.0.0/${PLATFORM}`];
  const boxes = [1, 2, 3].map(() => project(requiring(address)));
  expect(await Promise.all(boxes.map((box) => box.run("init", env)))).toMatchObject(boxes.map(() => succeeded));
  for (const box of boxes) expect(realpathSync(box.path(installed))).toBe(realpathSync(home.path(entry)));
  expect(readdirSync(home.path(`${entry}/..`))).toEqual([PLATFORM]);

  const [box] = boxes;
  rmSync(box.path(".terraform"), { recursive: true });
  site.requests.length = 0;
  expect([(await box.run("init", env)).code, site.requests]).toEqual([0, []]);
  home.write({ [`${entry}/terraform-provider-thing`]: "damaged" });
  expect(await box.run("init", env)).toMatchObject(succeeded);
  expect(box.read(`${installed}/terraform-provider-thing`)).toContain("#!/bin/sh");
});

test("providers lock adds platforms, and providers mirror makes a folder that serves both ways", async () => {
  const { site, box, project, configure, address } = await withRegistry();
  const platforms = `-platform=${PLATFORM} -platform=plan9_arm`;
  expect(await box.run(`providers lock ${platforms}`)).toMatchObject(succeeded);
  expect([hashesIn(box, "h1").length, box.has(".terraform")]).toEqual([2, false]);
  expect(await box.run(`providers mirror ${platforms} out`)).toMatchObject(succeeded);
  site.routes.clear();
  expect(await box.run("init -lockfile=readonly -plugin-dir=out")).toMatchObject(succeeded);
  expect(JSON.parse(box.read(".terraform/plugin_path"))).toEqual(["out"]);

  for (const name of readdirSync(box.path(`out/${address}`))) {
    site.routes.set(`/mirror/${address}/${name}`, readFileSync(box.path(`out/${address}/${name}`)));
  }
  configure(fromMirror(site));
  const other = project(requiring(address));
  expect(await other.run("init")).toMatchObject(succeeded);
  expect(hashesIn(box)).toEqual(expect.arrayContaining(hashesIn(other)));
});

describe.runIf(REFERENCE.isThere() || process.env.CI === "true")("with the reference programs", () => {
  test("tofu init installs the same from the same servers, and Terrace then downloads nothing", async () => {
    const { home, site, project, configure, address } = await withRegistry(
      await makeSigner({ type: "rsa", rsaBits: 2048 }),
    );
    const git = await gitServer(home.path("git"));
    onTestFinished(git.close);
    publishModule(site, "a", "1.0.0");
    mirrorProvider(site, "mirrored.invalid/acme/thing");
    configure(`provider_installation {
      direct { exclude = ["mirrored.invalid/*/*"] }
      network_mirror {
        url     = "${site.url}/mirror/"
        include = ["mirrored.invalid/*/*"]
      }
    }`);
    const text = `${requiring(address)}module "a" { source = "${site.host}/acme/a/any" }
      module "b" { source = "git::${git.url}/acme/net.git//sub?ref=v1" }
      module "c" { source = "./c" }`;
    const [ours, theirs] = [project(text), project(text)];
    for (const box of [ours, theirs]) box.write({ "c/main.tf": requiring("mirrored.invalid/acme/thing") });
    const [result, { stdout }] = await Promise.all([ours.run("init"), theirs.program("tofu", ["init", "-no-color"])]);
    expect([result, stdout]).toMatchObject([succeeded, expect.stringContaining("signed, key ID")]);
    const modules = (box) => new Set(JSON.parse(box.read(".terraform/modules/modules.json")).Modules);
    expect(modules(ours)).toEqual(modules(theirs));
    expect(hashesIn(theirs)).toEqual(expect.arrayContaining(hashesIn(ours)));

    site.requests.length = 0;
    const again = await Promise.all([theirs.run("init"), ours.program("tofu", ["init"])]);
    expect([again[0], site.count(/zip$/), git.connections]).toMatchObject([succeeded, 0, 2]);
  });

  test("dev_overrides runs a provider that is neither installed nor locked", async () => {
    const { project, configure } = await onLoopback();
    const versions = join(process.env.PROVIDER_MIRROR, "registry.terraform.io/hashicorp/null");
    const build = join(versions, readdirSync(versions)[0], PLATFORM);
    configure(`provider_installation {\n dev_overrides {\n "hashicorp/null" = "${build}"\n }\n}`);
    const box = project('resource "null_resource" "a" {}');
    expect(await box.run("init")).toMatchObject(succeeded);
    expect((await box.run("plan")).stdout).toMatch(/overrides are in effect.*1 to add/s);
    expect(box.has(LOCKS)).toBe(false);
  });
});
