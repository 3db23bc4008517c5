import { posix } from "node:path";
import { formatModulePath, type ModulePath } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { isDirectory, packageDirectory, withoutLinks } from "./directories.ts";
import type { Manifest } from "./manifest.ts";
import type { ModuleLocation, ModuleRequest, Site } from "./request.ts";

/** The folder of the nearest caller that came in a package. */
function enclosingPackage(site: Site, manifest: Manifest, path: ModulePath): string | undefined {
  for (let depth = path.length - 1; depth > 0; depth--) {
    const key = path.slice(0, depth).join(".");
    if (!manifest.get(key)?.source.startsWith(".")) return packageDirectory(site, key);
  }
  return undefined;
}

/** Finds a module that its caller names by a relative path. */
export function findLocal(
  site: Site,
  manifest: Manifest,
  request: ModuleRequest,
  path: string,
  onDisk: (path: string) => string,
): ModuleLocation {
  const directory = posix.join(request.parentDirectory, path).replace(/(.)\/$/, "$1");
  const name = formatModulePath(request.path);
  const boundary = enclosingPackage(site, manifest, request.path);
  if (boundary && posix.relative(boundary, directory).split("/")[0] === "..") {
    const detail = `The source of ${name} leads out of the package that holds its caller.`;
    throw new DiagnosticError(error("Local module path escapes module package", detail, request.range));
  }
  if (!isDirectory(site, onDisk(directory))) {
    const detail = `The source of ${name} is ${directory}, which is not a directory that can be read.`;
    throw new DiagnosticError(error("Unreadable module directory", detail, request.range));
  }
  return { directory: boundary ? directory : withoutLinks(site, directory) };
}
