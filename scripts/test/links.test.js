import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const SKIPPED = /^(\.|node_modules$|dist$)/;

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (SKIPPED.test(entry.name)) return [];
    return entry.isDirectory() ? pagesIn(path) : path.endsWith(".md") ? [path] : [];
  });

const proseOf = (page) => readFileSync(join(ROOT, page), "utf8").replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [
    ...proseOf(page)
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g),
  ].map(([, link]) => link);

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link in a Markdown file leads to a file and a heading", () => {
  const links = pagesIn(".").flatMap((page) => linksOf(page).map((link) => [page, link]));
  expect(links).not.toEqual([]);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(pagesIn("docs")));
});
