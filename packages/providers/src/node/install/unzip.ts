import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";

const MOST_BYTES = 4 * 2 ** 30;

/** Unpacks a provider's zip. Entries become plain files, never links, and none may lead out of the folder. */
export function unzip(archive: string, directory: string): void {
  let total = 0;
  const files = unzipSync(readFileSync(archive), {
    filter({ name, originalSize }) {
      if (/^([/\\]|[A-Za-z]:)/.test(name) || name.split(/[/\\]/).includes("..")) {
        throw new Error(`its entry ${JSON.stringify(name)} leads out of the package`);
      }
      total += originalSize;
      if (total > MOST_BYTES) throw new Error("it unpacks to more than 4 GiB");
      return !name.endsWith("/");
    },
  });
  mkdirSync(directory, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    // Zips made on Windows carry no modes, and a provider may run other programs from its package.
    writeFileSync(join(directory, name), content, { mode: 0o755 });
  }
}
