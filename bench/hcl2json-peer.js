import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";

export const PEER = "@cdktf/hcl2json";
export const PEER_VERSION = "0.21.0";

/** Installs it in the user's cache on first use. */
export function loadPeer() {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "terrace-parsers", PEER_VERSION);
  if (!existsSync(join(cache, "node_modules", ".package-lock.json"))) {
    mkdirSync(cache, { recursive: true });
    execFileSync(
      "npm",
      ["install", "--prefix", cache, "--ignore-scripts", "--no-audit", "--no-fund", `${PEER}@${PEER_VERSION}`],
      { stdio: ["ignore", 2, 2] },
    );
  }
  return createRequire(join(cache, "index.js"))(PEER);
}
