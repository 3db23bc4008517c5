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
  external: ["fs-native-extensions"],
  logLevel: "warning",
});
