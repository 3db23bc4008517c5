import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const PACKAGES = ["addrs", "config", "engine", "plan", "providers", "state"];

/** The public exports of a checkout's packages, by their short names. Its source is bundled, so it needs no build. */
export async function librariesOf(checkout = join(import.meta.dirname, "../../../..")) {
  const folder = mkdtempSync(join(tmpdir(), "terrace-libraries-"));
  try {
    const outfile = join(folder, "libraries.cjs");
    const contents = PACKAGES.map((name) => `export * as ${name} from "./${name}/src/index.ts";`).join("\n");
    await build({
      stdin: { contents, resolveDir: resolve(checkout, "packages") },
      outfile,
      bundle: true,
      platform: "node",
      conditions: ["terrace-source"],
    });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
