import { Value } from "@terrace/values";
import { expect, test } from "vitest";
import { callFunction, findFunction } from "../src/index.ts";
import { context } from "./calling.js";

const FILES = ["//server/share/a/b.txt", "//server/share/c.txt"];
const under = (folder) =>
  FILES.flatMap((file) => (file.startsWith(folder.replace(/\/?$/, "/")) ? file.slice(folder.length) : []));
const host = {
  pathStyle: "windows",
  cwd: "C:\\src\\shop",
  home: "C:\\Users\\me",
  readFile: (path) => new TextEncoder().encode(path),
  fileKind: (path) => (FILES.includes(path) ? "file" : under(path).length > 0 ? "directory" : undefined),
  listDirectory: (path) => [...new Set(under(path).map((rest) => rest.split("/").find(Boolean)))],
};
const call = (name, ...args) =>
  callFunction(
    findFunction(name),
    args.map((text) => Value.string(text)),
    { ...context, host },
  );

test.each([
  ["abspath", "..", "C:/src"],
  ["abspath", "a\\b", "C:/src/shop/a/b"],
  ["abspath", "C:/src/shop", "C:/src/shop"],
  ["abspath", "D:\\a\\..\\..\\b", "D:/b"],
  ["abspath", "\\a", "C:/a"],
  ["abspath", "c:a", "C:/src/shop/a"],
  ["abspath", "\\\\server\\share\\a\\..\\..\\b", "//server/share/b"],
  ["basename", "a\\b.txt", "b.txt"],
  ["basename", "C:\\", "\\"],
  ["basename", "C:a", "a"],
  ["dirname", "a/b/c.txt", "a\\b"],
  ["dirname", "C:/src", "C:\\"],
  ["dirname", "a", "."],
  ["dirname", "//server/share/a", "\\\\server\\share\\"],
  ["pathexpand", "~/.ssh/key", "C:\\Users\\me\\.ssh\\key"],
  ["pathexpand", "a/b", "a/b"],
  ["file", "\\\\server\\share\\a\\..\\c.txt", "//server/share/c.txt"],
])("on Windows %s(%j) is %j", (name, path, expected) => {
  expect(call(name, path).value).toBe(expected);
});

test("on Windows fileset takes either separator, and gives forward slashes", () => {
  expect(call("fileset", "\\\\server\\share", "**\\*.txt").items.map(({ value }) => value)).toEqual([
    "a/b.txt",
    "c.txt",
  ]);
});
