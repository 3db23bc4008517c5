import { realpathSync, statSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import type { Site } from "./request.ts";

const withSlashes = (path: string): string => path.replaceAll(sep, "/");

export function isDirectory({ workingDirectory }: Site, directory: string): boolean {
  try {
    return statSync(resolve(workingDirectory, directory)).isDirectory();
  } catch {
    return false;
  }
}

/** Where the package of a call that is not local goes. */
export const packageDirectory = ({ dataDirectory }: Site, key: string): string =>
  posix.join(withSlashes(dataDirectory), "modules", key);

/** Follows symbolic links, as the module's own `../` sources must start from where it really is. */
export function withoutLinks({ workingDirectory }: Site, directory: string): string {
  const root = realpathSync.native(workingDirectory);
  const written = resolve(root, directory);
  const real = realpathSync.native(written);
  return real === written ? directory : withSlashes(relative(root, real)) || ".";
}
