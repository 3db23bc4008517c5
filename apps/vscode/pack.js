// A .vsix file is a zip archive of an extension's files, with two small manifests. Writing them spares the many packages of vsce.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { build } from "esbuild";
import { strToU8, zipSync } from "fflate";
import { noticesOf } from "../cli/notices.js";

const HERE = import.meta.dirname;
const TYPES = {
  ".json": "application/json",
  ".cjs": "application/javascript",
  ".md": "text/markdown",
  ".vsixmanifest": "text/xml",
};

const read = (name) => readFileSync(join(HERE, name));
const escaped = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const xml = (body) => strToU8(`<?xml version="1.0" encoding="utf-8"?>\n${body}\n`);

const manifestOf = ({ name, version, publisher, displayName, description, engines }) =>
  xml(`<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${version}" Publisher="${publisher}"/>
    <DisplayName>${escaped(displayName)}</DisplayName>
    <Description>${escaped(description)}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${escaped(engines.vscode)}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`);

function contentTypesOf(names) {
  const type = (ending) => `<Default Extension="${ending}" ContentType="${TYPES[ending] ?? "text/plain"}"/>`;
  const types = [...new Set(names.map(extname))].map(type).join("");
  return xml(`<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types}</Types>`);
}

/** The files that belong in `dist`, by name: the bundle, its notices, and the archive of all. */
export async function pack() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: HERE,
    entryPoints: ["src/extension.ts"],
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    external: ["vscode"],
    minify: true,
    metafile: true,
    write: false,
  });
  const built = {
    "extension.cjs": outputFiles[0].contents,
    "THIRD-PARTY-LICENSES.txt": strToU8(noticesOf(metafile, HERE)),
  };
  const kept = ["package.json", "README.md", ...readdirSync(join(HERE, "language")).map((name) => `language/${name}`)];
  const files = Object.fromEntries([
    ["extension.vsixmanifest", manifestOf(JSON.parse(read("package.json")))],
    ["extension/LICENSE.txt", read("../../LICENSE")],
    ...kept.map((name) => [`extension/${name}`, read(name)]),
    ...Object.entries(built).map(([name, content]) => [`extension/dist/${name}`, content]),
  ]);
  return { ...built, "terrace.vsix": zipSync({ "[Content_Types].xml": contentTypesOf(Object.keys(files)), ...files }) };
}
