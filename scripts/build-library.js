// Builds the portable library in the working directory: ES modules in dist, and the same files as CommonJS in dist/cjs.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { noticesOf } from "../apps/cli/notices.js";
import { isPure } from "./purity.js";
import { manifestIn, ROOT } from "./workspace.js";

const [name, manifest] = [basename(process.cwd()), manifestIn(".")];

/**
 * Some libraries are only ES modules, which Jest cannot require, and some require Node's own modules, which a bundle of ES modules
 * cannot. Those are devDependencies, and their builds for browsers are put in dist, each in a file that loads when it is needed.
 */
async function bundleLibraries() {
  const entryPoints = {};
  const loader = readFileSync("libraries.cjs", "utf8").replace(
    /require\("((@[^/"]+\/)?[^/"]+)[^"]*"\)/g,
    (call, library) => {
      if (!manifest.devDependencies[library]) return call;
      const specifier = call.slice('require("'.length, -'")'.length);
      const file = specifier.replace(/^@|\.js$/g, "").replaceAll("/", "-");
      entryPoints[file] = specifier;
      return `require("./libraries/${file}.cjs")`;
    },
  );
  const { metafile } = await build({
    entryPoints,
    outdir: "dist/libraries",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "browser",
    format: "cjs",
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync("dist/libraries.cjs", loader);
  writeFileSync("dist/libraries/LICENSES.txt", noticesOf(metafile, "."));
}

/** File by file, so that the entry points share their modules. */
async function buildCommonJs() {
  const files = readdirSync("dist", { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => name === "hcl2json" || isPure(`packages/${name}/src/${file}`));
  const entryPoints = files.filter((file) => file.endsWith(".js")).map((file) => `dist/${file}`);
  const options = { outbase: "dist", outdir: "dist/cjs", format: "cjs", platform: "node", logLevel: "warning" };
  const { outputFiles } = await build({ entryPoints, write: false, ...options });
  for (const { path, text } of outputFiles) {
    // An alias is looked for in the nearest package.json, which here is the one that marks the folder as CommonJS.
    const loader = relative(dirname(path), "dist/libraries.cjs").replaceAll("\\", "/");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.replaceAll('"#libraries"', `"${loader}"`));
  }
  for (const file of files.filter((one) => one.endsWith(".d.ts"))) cpSync(`dist/${file}`, `dist/cjs/${file}`);
  writeFileSync("dist/cjs/package.json", JSON.stringify({ type: "commonjs", sideEffects: false }));
}

rmSync("dist", { recursive: true, force: true });
try {
  execFileSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { stdio: "inherit" });
} catch {
  process.exit(1);
}
await buildCommonJs();
if (manifest.imports) await bundleLibraries();
