import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { pack } from "../pack.js";

test("the archive holds all that its manifest names, and needs nothing but VS Code", async () => {
  const files = unzipSync((await pack())["terrace.vsix"]);
  const text = (name) => strFromU8(files[posix.join("extension", name)]);
  const { main, version, contributes } = JSON.parse(text("package.json"));
  expect(strFromU8(files["extension.vsixmanifest"])).toContain(`Id="terrace-vscode" Version="${version}"`);
  expect(JSON.parse(text(contributes.grammars[0].path)).scopeName).toBe(contributes.grammars[0].scopeName);
  expect(JSON.parse(text(contributes.languages[0].configuration))).toHaveProperty("comments");
  const required = Array.from(text(main).matchAll(/\brequire\("([^"]+)"\)/g), ([, name]) => name);
  expect([...new Set(required.filter((name) => !isBuiltin(name)))]).toEqual(["vscode"]);
  expect(text("dist/THIRD-PARTY-LICENSES.txt")).toContain("vscode-languageclient");
});
