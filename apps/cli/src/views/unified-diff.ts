import { structuredPatch } from "diff";

const extent = (start: number, count: number): string =>
  count === 1 ? String(start) : `${count === 0 ? start - 1 : start},${count}`;

/** The changes to a file, as `diff -u` prints them. */
export function unifiedDiff(path: string, before: string, after: string): string {
  const hunks = structuredPatch("", "", before, after, "", "", { context: 3 }).hunks.map(
    ({ oldStart, oldLines, newStart, newLines, lines }) =>
      `@@ -${extent(oldStart, oldLines)} +${extent(newStart, newLines)} @@\n${lines.join("\n")}\n`,
  );
  return `--- old/${path}\n+++ new/${path}\n${hunks.join("")}`;
}
