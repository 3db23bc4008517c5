import { mentionsIn } from "@terrace/refactor";
import { resolve } from "../model/paths.ts";
import type { Roots } from "../model/roots.ts";
import type { Declared } from "../results.ts";

const MOST_FOUND = 500;

/** The first declarations of the workspace whose addresses hold some text, in any case. */
export function declarationsLike(roots: Roots, query: string): Declared[] {
  const { files } = roots;
  const wanted = query.toLowerCase();
  const found: Declared[] = [];
  for (const folder of roots.allFolders()) {
    for (const name of files.namesIn(folder, "module")) {
      if (found.length >= MOST_FOUND) return found.slice(0, MOST_FOUND);
      const file = files.readable(resolve(folder, name));
      if (!file?.text.toLowerCase().includes(wanted.slice(wanted.lastIndexOf(".") + 1))) continue;
      for (const { symbol, role, range, blocks } of mentionsIn({ files: [file] })) {
        if (role !== "declaration" || !symbol.toLowerCase().includes(wanted)) continue;
        const kind = blocks.at(-1)?.type.replace("locals", "local") ?? "";
        found.push({ name: symbol, kind, path: file.name, start: range.start, end: range.end });
      }
    }
  }
  return found.slice(0, MOST_FOUND);
}
