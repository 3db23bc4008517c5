// Paths with forward slashes, handled as text.

/** Removes `.`, repeated and trailing slashes, and each `..` that has a directory before it. */
export function cleanPath(path: string): string {
  const isAbsolute = path.startsWith("/");
  const kept: string[] = [];
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== ".." || !isAbsolute) kept.push(part);
  }
  return (isAbsolute ? "/" : "") + kept.join("/") || ".";
}

export function joinPaths(directory: string, path: string): string {
  return cleanPath(directory === "" ? `./${path}` : `${directory}/${path}`);
}
