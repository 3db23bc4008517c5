import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseConstraints, parseModuleSource } from "@terrace/addrs";
import { afterEach, beforeEach, expect, test } from "vitest";
import { installedLocator, moduleInstaller } from "../src/index.ts";

let folders;
const inside = (path) => join(folders.workingDirectory, path);
const MANIFEST = ".terraform/modules/modules.json";

beforeEach(() => {
  folders = { workingDirectory: mkdtempSync(join(tmpdir(), "terrace-modules-")), dataDirectory: ".terraform" };
  for (const path of ["stack/app", "large", ".terraform/modules/vpc/sub"]) mkdirSync(inside(path), { recursive: true });
});
afterEach(() => rmSync(folders.workingDirectory, { recursive: true }));

const call = (key, source, parentDirectory = ".", version = undefined) => ({
  path: key.split("."),
  source: parseModuleSource(source),
  parentDirectory,
  constraints: version && parseConstraints(version, "core"),
});

function downloadedBy(host) {
  const entry = { Key: "vpc", Source: `${host}/ns/vpc/aws`, Version: "1.2.0", Dir: ".terraform/modules/vpc" };
  writeFileSync(inside(MANIFEST), JSON.stringify({ Modules: [entry] }));
}

test("local modules are recorded as Terraform records them, and found again", async () => {
  const installer = moduleInstaller(folders);
  await installer.locate(call("app", "./stack/../stack/app/"));
  await installer.locate(call("app.disk", "../../large", "stack/app"));
  installer.save();
  expect(readFileSync(inside(MANIFEST), "utf8")).toBe(
    '{"Modules":[{"Key":"","Source":"","Dir":"."},{"Key":"app","Source":"./stack/app","Dir":"stack/app"},{"Key":"app.disk","Source":"../../large","Dir":"large"}]}',
  );
  const locate = installedLocator(folders);
  expect(await locate(call("app.disk", "../../large", "stack/app"))).toEqual({ directory: "large" });
  await expect(locate(call("app", "./large"))).rejects.toThrow("Module source has changed");
  await expect(locate(call("other", "./large"))).rejects.toThrow("Module not installed");
  rmSync(inside("stack"), { recursive: true });
  await expect(locate(call("app", "./stack/app"))).rejects.toThrow("Module not installed");
});

test("only a module that is new or has changed is announced", async () => {
  const announced = [];
  for (const source of ["./large", "./large", "./stack"]) {
    const installer = moduleInstaller({ ...folders, onInstalled: (_, { directory }) => announced.push(directory) });
    await installer.locate(call("app", source));
    installer.save();
  }
  expect(announced).toEqual(["large", "stack"]);
});

test("a link is followed, and a missing folder is named", async () => {
  symlinkSync("stack/app", inside("link"));
  const { locate } = moduleInstaller(folders);
  expect(await locate(call("a", "./link"))).toEqual({ directory: "stack/app" });
  await expect(locate(call("b", "./medium"))).rejects.toThrow(/Unreadable module directory.*medium/);
});

test.each(["registry.terraform.io", "registry.opentofu.org"])(
  "a module downloaded from %s is used as it is",
  async (host) => {
    downloadedBy(host);
    for (const locate of [moduleInstaller(folders).locate, installedLocator(folders)]) {
      expect(await locate(call("vpc", "ns/vpc/aws", ".", "~> 1.0"))).toEqual({
        directory: ".terraform/modules/vpc",
        version: "1.2.0",
      });
    }
    await expect(installedLocator(folders)(call("vpc", "ns/vpc/aws", ".", "2.0.0"))).rejects.toThrow(
      "requirements have changed",
    );
  },
);

test("a local source stays inside its caller's package", async () => {
  downloadedBy("registry.terraform.io");
  const { locate } = moduleInstaller(folders);
  expect(await locate(call("vpc.a", "./sub", ".terraform/modules/vpc"))).toEqual({
    directory: ".terraform/modules/vpc/sub",
  });
  await expect(locate(call("vpc.b", "../../../large", ".terraform/modules/vpc"))).rejects.toThrow("escapes");
});

test.each(["{", '{"Modules":3}', '{"Modules":[null]}'])("the manifest %s is reported as damaged", async (text) => {
  writeFileSync(inside(MANIFEST), text);
  await expect(installedLocator(folders)(call("a", "./large"))).rejects.toThrow("Failed to read modules manifest");
});

test("an absolute path is linked, and its subdirectory must be one folder inside it", async () => {
  symlinkSync("../large", inside("stack/out"));
  const { locate, save } = moduleInstaller(folders);
  const from = (key, folder) => locate(call(key, `${inside("stack")}//${folder}`));
  expect([(await from("a", "a*")).directory, (await from("b", "app")).directory]).toEqual([
    ".terraform/modules/a/app",
    ".terraform/modules/b/app",
  ]);
  await expect(from("c", "out")).rejects.toThrow("leads out of the package");
  await expect(from("c", "*")).rejects.toThrow("more than one");
  await expect(from("c", "none")).rejects.toThrow("has no folder");
  save();
  expect(readdirSync(inside(".terraform/modules"))).toEqual(["a", "b", "modules.json", "vpc"]);
  expect(readdirSync(inside("stack"))).toEqual(["app", "out"]);
});
