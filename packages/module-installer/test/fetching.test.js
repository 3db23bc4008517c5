import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseConstraints, parseModuleSource } from "@terrace/addrs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { moduleInstaller } from "../src/index.ts";

const root = mkdtempSync(join(tmpdir(), "terrace-fetching-"));
const environment = { PATH: process.env.PATH, HOME: root };
const repository = `git::file://${root}/repository`;
const archive = join(root, "package.tar.gz");
const VERSIONS = ["1.2.0", "1.10.0", "2.0.0", "3.0.0-rc1"];

/** Each version is a tag, at which `sub/version` holds its name. The archive is of the last. */
beforeAll(() => {
  const cwd = join(root, "repository");
  mkdirSync(join(cwd, "sub"), { recursive: true });
  const git = (...args) => execFileSync("git", args, { cwd, env: environment });
  git("init", "-qb", "main");
  for (const version of VERSIONS) {
    writeFileSync(join(cwd, "sub/version"), version);
    git("add", "-A");
    git("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-qm", version);
    git("tag", version);
  }
  git("archive", "-o", archive, "HEAD");
  git("tag", "main", VERSIONS[0]);
  git("config", "--global", `url.file://${root}/.insteadOf`, "corp://Team/");
});
afterAll(() => rmSync(root, { recursive: true }));

/** A registry with one module, which answers from memory. */
const network = {
  environment,
  isOverridden: () => false,
  async ask(host, _service, [, name, , version]) {
    const reply = { url: new URL(`https://${host}`), status: name === "net" ? 200 : 404, headers: {} };
    const body =
      version === "versions"
        ? { modules: [{ versions: VERSIONS.map((text) => ({ version: text })).reverse() }] }
        : { location: `${repository}//sub?ref=${version}` };
    return { ...reply, body: Buffer.from(JSON.stringify(body)) };
  },
};

const newProject = () => mkdtempSync(join(root, "project-"));

async function install(source, constraint, { workingDirectory = newProject(), ...options } = {}) {
  const installer = moduleInstaller({ workingDirectory, dataDirectory: ".terraform", network, ...options });
  const constraints = constraint && parseConstraints(constraint, "core");
  const { directory } = await installer
    .locate({ path: ["m"], source: parseModuleSource(source), constraints, parentDirectory: "." })
    .finally(() => installer.save());
  return readFileSync(join(workingDirectory, directory, "version"), "utf8");
}

test.each([
  ["", "3.0.0-rc1"],
  ["?ref=1.2.0", "1.2.0"],
  ["?ref=main", "1.2.0"],
  ["?ref=1.10.0&depth=1", "1.10.0"],
])("a git source with %j gives %s", async (query, version) => {
  expect(await install(`${repository}//sub${query}`)).toBe(version);
});

test.each([
  ["//sub?ref=-x", "ref starts with a dash"],
  ["//sub?depth=x", "not a whole number"],
  ["//sub?ref=absent", "git checkout failed"],
  ["//absent", "has no folder"],
])("a git source with %j is refused", async (rest, message) => {
  await expect(install(repository + rest)).rejects.toThrow(message);
});

test.each([
  [undefined, "2.0.0"],
  ["~> 1.0", "1.10.0"],
  ["3.0.0-rc1", "3.0.0-rc1"],
])("with the constraint %s a registry gives %s", async (constraint, version) => {
  expect(await install("registry.test/acme/net/aws", constraint)).toBe(version);
});

test("a registry that lacks the module or the version says which", async () => {
  await expect(install("registry.test/acme/other/aws")).rejects.toThrow("Module not found");
  await expect(install("registry.test/acme/net/aws", "> 5")).rejects.toThrow("Unresolvable module version constraint");
});

test("an installed version stays while it is allowed, until an upgrade", async () => {
  const [source, workingDirectory] = ["registry.test/acme/net/aws", newProject()];
  await install(source, "1.2.0", { workingDirectory });
  expect(await install(source, "~> 1.0", { workingDirectory })).toBe("1.2.0");
  expect(await install(source, "~> 1.0", { workingDirectory, upgrade: true })).toBe("1.10.0");
  expect(await install(source, ">= 2", { workingDirectory })).toBe("2.0.0");
});

test("an archive is unpacked only if it has its checksum", async () => {
  const sum = createHash("sha256").update(readFileSync(archive)).digest("hex");
  expect(await install(`file://${archive}//s*?checksum=sha256:${sum}`)).toBe("3.0.0-rc1");
  const workingDirectory = newProject();
  const wrong = `file://${archive}//sub?checksum=sha256:${"0".repeat(64)}`;
  await expect(install(wrong, undefined, { workingDirectory })).rejects.toThrow("its checksum is");
  expect(existsSync(join(workingDirectory, ".terraform/modules/m"))).toBe(false);
});

test("a git address reaches the user's rules as it was written, unless it is a command", async () => {
  expect(await install("git::corp://Team/repository//[r-t]u[^a]")).toBe("3.0.0-rc1");
  await expect(install("git::ext::true")).rejects.toThrow("and not ext:");
});

test("a page is read as HTML", async () => {
  const tag = (ref) => `<META content='${repository}//sub?ref&#61;${ref}' name=terraform-get>`;
  const send = async ({ url }) => ({
    url,
    status: 200,
    headers: {},
    body: Buffer.from(`<!-- ${tag("2.0.0")} -->${tag("1.2.0")}`),
  });
  expect(await install("https://modules.test/net", undefined, { network: { ...network, send } })).toBe("1.2.0");
});

test("a link that leads out of an archive is left out, with a warning", async () => {
  const [cwd, warnings] = [newProject(), []];
  writeFileSync(join(cwd, "version"), "1");
  symlinkSync("../elsewhere", join(cwd, "stray"));
  execFileSync("tar", ["-cf", "package.tar", "version", "stray"], { cwd });
  expect(await install(`file://${cwd}/package.tar`, undefined, { onWarning: (one) => warnings.push(one) })).toBe("1");
  expect(warnings).toMatchObject([{ severity: "warning", detail: expect.stringContaining('"stray"') }]);
});
