// Writes dist/terrace.vsix, and beside it the bundle that VS Code runs while the extension is being developed.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pack } from "./pack.js";

const DIST = join(import.meta.dirname, "dist");
mkdirSync(DIST, { recursive: true });
for (const [name, content] of Object.entries(await pack())) writeFileSync(join(DIST, name), content);
