// npm runs this when it installs Terrace from a git address, and then packs the command that it builds.
// pnpm runs it too, after every install in a checkout, where there is nothing to do.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";

const { npm_config_user_agent: agent, npm_config_global: isGlobal, npm_config_prefix: prefix = "" } = process.env;
const root = realpathSync(join(import.meta.dirname, ".."));

// To build a git package npm runs a second install in a temporary clone, and lets that inherit --global. It replaces the
// package's place with a link to the clone, which is then deleted, and npm reports success.
const isLinkedHere = (place) => existsSync(place) && realpathSync(place) === root;
const places = ["lib/node_modules", "node_modules"].map((folder) => join(prefix, folder, "terrace"));
if (isGlobal === "true" && /[\\/]git-clone\w*$/.test(root) && places.some(isLinkedHere)) {
  console.error(
    'npm cannot install a git address globally. Pack it first:\n\n  npm install -g ./"$(npm pack --silent git+…)"',
  );
  process.exit(1);
}

if (!agent?.startsWith("pnpm/")) await import("./setup.js");
