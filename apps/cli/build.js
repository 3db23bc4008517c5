// Bundles the command into one CommonJS file, which Node starts faster than a tree of ES modules.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { noticesOf } from "./notices.js";
import { warmUp } from "./warm-up/run.js";

const manifest = JSON.parse(readFileSync(join(import.meta.dirname, "package.json"), "utf8"));
const DIST = join(import.meta.dirname, "dist");
rmSync(DIST, { recursive: true, force: true });

/** Libraries that few runs need. Each is a file of its own, so that the other runs do not read it. */
const APART = /^(re2js|yaml|bcryptjs|fflate\/browser|htmlparser2|yauzl|diff)$/;
const apart = new Map();
const keepApart = {
  name: "libraries apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: APART }, ({ path, resolveDir }) => {
      const file = `./libraries/${path.replace(/\/.*/, "")}.cjs`;
      apart.set(file, { contents: `module.exports = require(${JSON.stringify(path)});`, resolveDir });
      return { path: file, external: true };
    }),
};

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  metafile: true,
  minify: true,
  legalComments: "none",
  logLevel: "warning",
};

const { metafile } = await build({
  ...common,
  entryPoints: ["src/main.ts"],
  outfile: "dist/terrace.bundle",
  conditions: ["terrace-source"],
  // What the package depends on stays outside: it is large, rarely needed, or native.
  external: Object.keys(manifest.dependencies),
  plugins: [keepApart],
  // A lazy import then stays a plain require, which does not start the loader of ES modules.
  supported: { "dynamic-import": false },
  // The launcher reads the file as one byte a character, and calls it as a function.
  banner: { js: "(function (require, module, __filename) {" },
  define: { "import.meta.url": "__filename" },
  footer: { js: "})" },
});
for (const [file, stdin] of apart)
  Object.assign(metafile.inputs, (await build({ ...common, stdin, outfile: join(DIST, file) })).metafile.inputs);

// esbuild escapes all other characters that are not ASCII, but not those in regular expressions.
const bundle = join(DIST, "terrace.bundle");
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync(bundle, readFileSync(bundle, "utf8").replace(/[\x80-\uffff]/g, escaped));

writeFileSync(join(DIST, "THIRD-PARTY-LICENSES.txt"), noticesOf(metafile, import.meta.dirname));

warmUp(bundle);
