import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Every library, with its folder and its package.json. */
export const libraries = readdirSync(join(ROOT, "packages")).map((name) => {
  const folder = join(ROOT, "packages", name);
  return { name, folder, manifest: manifestIn(folder) };
});
