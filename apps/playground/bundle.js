import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, context } from "esbuild";
import { noticesOf } from "../cli/notices.js";

export const DIST = join(import.meta.dirname, "dist");

/** Writes the page into a folder, which any server of static files can serve from any path. */
export async function buildPage(folder) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(import.meta.dirname, "public"), folder, { recursive: true });
  const { metafile } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: { page: "src/page/main.ts", worker: "src/worker/main.ts" },
    outdir: folder,
    bundle: true,
    format: "iife",
    target: "es2023",
    conditions: ["terrace-source"],
    minify: true,
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync(join(folder, "THIRD-PARTY-LICENSES.txt"), noticesOf(metafile, import.meta.dirname));
}

/** Serves a folder on loopback. Without a port it takes a free one, from 8000 up. */
export async function serveFolder(servedir, port) {
  const server = await context({});
  const serving = await server.serve({ servedir, port, host: "127.0.0.1" });
  return { url: `http://127.0.0.1:${serving.port}/`, stop: () => server.dispose() };
}
