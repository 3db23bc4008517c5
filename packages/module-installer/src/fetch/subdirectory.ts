import { readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";

const isDirectory = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

function expressionFor(pattern: string): RegExp {
  const source = pattern.replace(/\[(\^?)([^\]]+)\]|./gsu, (piece, negation?: string, members?: string) => {
    if (members !== undefined) return `[${negation}${members.replace(/[^-]/gu, escaped)}]`;
    return piece === "*" ? ".*" : piece === "?" ? "." : escaped(piece);
  });
  try {
    return new RegExp(`^${source}$`, "su");
  } catch {
    throw new Error(`${JSON.stringify(pattern)} is not a valid pattern for a folder`);
  }
}

function namesMatching(directory: string, pattern: string): string[] {
  if (!/[*?[]/.test(pattern) || isDirectory(join(directory, pattern))) return [pattern];
  const expression = expressionFor(pattern);
  return readdirSync(directory).filter((name) => name !== ".git" && expression.test(name));
}

/** The one folder of a package that `//subdirectory` names. It may have `*`, `?`, `[a-z]` and `[^a-z]`. */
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
