// Bundles the command into one CommonJS file, which Node starts faster than a tree of ES modules.
import { build } from "esbuild";

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/main.ts"],
  outfile: "dist/terrace.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  conditions: ["terrace-source"],
  external: ["@aws-sdk/*", "undici", "tar", "openpgp", "fs-native-extensions"],
  // A lazy import then stays a plain require, which does not start the loader of ES modules.
  supported: { "dynamic-import": false },
  logLevel: "warning",
});
