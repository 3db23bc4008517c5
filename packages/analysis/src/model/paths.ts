// Paths with forward slashes. A drive such as `C:` is one more folder, at which a path starts over.

const isAbsolute = (path: string): boolean => /^(\/|[A-Za-z]:(\/|$))/.test(path);

/** `path` as seen from `folder`, without `.` and with `..` only in front. The folder itself is "." if relative. */
export function resolve(folder: string, path: string): string {
  const whole = isAbsolute(path) ? path : `${folder.replace(/\/$/, "")}/${path}`;
  const top = /^\/{0,2}/.exec(whole)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of whole.split("/")) {
    if (part === "." || part === "") continue;
    const last = parts.at(-1);
    if (part !== ".." || last === ".." || (last === undefined && !top)) parts.push(part);
    else if (parts.length > 1 || !isAbsolute(last ?? "")) parts.pop();
  }
  return top + parts.join("/") || ".";
}

export const normalise = (path: string): string => resolve(".", path);

export const folderOf = (path: string): string => resolve(path, "..");

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

const partsOf = (path: string): string[] => (path === "." ? [] : path.replace(/\/$/, "").split("/"));

/** The way from a folder to a path. */
export function relative(folder: string, path: string): string {
  const [from, to] = [partsOf(folder), partsOf(path)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}

export const isWithin = (folder: string, path: string): boolean => !/^\.\.(\/|$)/.test(relative(folder, path));

/** A folder and those above it, nearest first. */
export function upwardsFrom(folder: string): string[] {
  const above = folderOf(folder);
  return above === folder || nameOf(above) === ".." ? [folder] : [folder, ...upwardsFrom(above)];
}
