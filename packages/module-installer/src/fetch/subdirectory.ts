import { readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";

const isDirectory = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function namesMatching(directory: string, pattern: string): string[] {
  if (!pattern.includes("*")) return [pattern];
  const pieces = pattern.split("*").map((piece) => piece.replace(/\W/g, "\\$&"));
  const expression = new RegExp(`^${pieces.join(".*")}$`, "s");
  return readdirSync(directory).filter((name) => name !== ".git" && expression.test(name));
}

/** The one folder of a package that `//subdirectory` names. A `*` stands for any part of a name. */
export function findSubdirectory(root: string, pattern: string): string {
  let found = [""];
  for (const part of pattern.split("/").filter(Boolean)) {
    found = found
      .flatMap((parent) => namesMatching(join(root, parent), part).map((name) => posix.join(parent, name)))
      .filter((path) => isDirectory(join(root, path)));
  }
  const [path, another] = found;
  const name = JSON.stringify(pattern);
  if (path === undefined) throw new Error(`it has no folder ${name}`);
  if (another !== undefined) throw new Error(`more than one of its folders matches ${name}`);
  const real = relative(realpathSync(root), realpathSync(join(root, path)));
  if (real.split(sep)[0] === ".." || isAbsolute(real)) throw new Error(`its folder ${name} leads out of the package`);
  return path;
}
