// Bundles the command into one CommonJS file, which Node starts faster than a tree of ES modules.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { noticesOf } from "./notices.js";

const manifest = JSON.parse(readFileSync(join(import.meta.dirname, "package.json"), "utf8"));
const DIST = join(import.meta.dirname, "dist");
rmSync(DIST, { recursive: true, force: true });

const { metafile } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/main.ts"],
  outfile: "dist/terrace.bundle",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  conditions: ["terrace-source"],
  // What the package depends on stays outside: it is large, rarely needed, or native.
  external: Object.keys(manifest.dependencies),
  metafile: true,
  // A lazy import then stays a plain require, which does not start the loader of ES modules.
  supported: { "dynamic-import": false },
  // The launcher reads the file as one byte a character, and calls it as a function.
  minify: true,
  legalComments: "none",
  banner: { js: "(function (require, module, __filename) {" },
  define: { "import.meta.url": "__filename" },
  footer: { js: "})" },
  logLevel: "warning",
});

// esbuild escapes all other characters that are not ASCII, but not those in regular expressions.
const bundle = join(DIST, "terrace.bundle");
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync(bundle, readFileSync(bundle, "utf8").replace(/[\x80-\uffff]/g, escaped));

writeFileSync(join(DIST, "THIRD-PARTY-LICENSES.txt"), noticesOf(metafile, import.meta.dirname));

// An apply leaves V8's compiled code in a cache folder, from which it moves beside the bundle.
const scratch = mkdtempSync(join(tmpdir(), "terrace-build-"));
try {
  cpSync(join(import.meta.dirname, "warm-up"), scratch, { recursive: true });
  const options = {
    cwd: scratch,
    env: { XDG_CACHE_HOME: scratch, HOME: scratch },
    stdio: ["ignore", "ignore", "inherit"],
  };
  const terrace = (...args) =>
    execFileSync(process.execPath, [join(import.meta.dirname, "bin/terrace.js"), ...args], options);
  terrace("apply", "-auto-approve");
  rmSync(join(scratch, "terrace"), { recursive: true });
  terrace("apply", "-auto-approve", "-var=version_number=2");
  cpSync(join(scratch, "terrace/code"), DIST, { recursive: true });
} finally {
  rmSync(scratch, { recursive: true });
}
