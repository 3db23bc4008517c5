import type { Host } from "@terrace/functions";
import { encodeUtf8 } from "@terrace/values";

/** A path from the top of the given files. What is above that keeps its `..`, so that files beside it can be given. */
export function normalised(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** Lets `file`, `templatefile` and `fileset` read the given files, and nothing else. */
export function memoryHost(given: ReadonlyMap<string, string | Uint8Array>, root: string): Host {
  const files = new Map(Array.from(given, ([path, content]) => [normalised(path), content]));
  const directories = new Map<string, Set<string>>();
  for (const path of files.keys()) {
    const parts = path.split("/");
    for (const [depth, name] of parts.entries()) {
      const directory = parts.slice(0, depth).join("/");
      if (name !== "..") directories.set(directory, (directories.get(directory) ?? new Set<string>()).add(name));
    }
  }
  const find = (path: string): string => normalised(path.startsWith("/") ? path : `${root}/${path}`);
  return {
    cwd: `/${root}`,
    readFile(path) {
      const content = files.get(find(path));
      return typeof content === "string" ? encodeUtf8(content) : content;
    },
    fileKind: (path) => (files.has(find(path)) ? "file" : directories.has(find(path)) ? "directory" : undefined),
    listDirectory: (path) => [...(directories.get(find(path)) ?? [])],
    now: () => new Date(),
  };
}
