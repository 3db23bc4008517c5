import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** The file itself, or every file below the folder, in order. */
export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}
