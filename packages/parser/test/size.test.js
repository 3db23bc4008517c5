import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the whole package bundles to under 30 kB gzipped", async () => {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "../src/index.ts")],
    conditions: ["terrace-source"],
    format: "esm",
    bundle: true,
    minify: true,
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(30_000);
});
