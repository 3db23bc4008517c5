import { posix } from "node:path";
import { formatModulePath, formatModuleSource, type ModulePath } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { isDirectory, packageDirectory, withoutLinks } from "./directories.ts";
import { hasAllowedVersion, hasSameSource, type Manifest, readManifest, writeManifest } from "./manifest.ts";
import type { Folders, Locate, ModuleLocation, ModuleRequest } from "./request.ts";

/** Puts the package of a source that is not local into `destination`, and says where in it the module is. */
export type FetchPackage = (request: ModuleRequest, destination: string) => Promise<ModuleLocation>;

/** How to install. */
export interface InstallerOptions extends Folders {
  /** Fetches packages again although what is installed still fits. */
  readonly upgrade?: boolean | undefined;
  /** Without it, a package that is not installed yet is refused. */
  readonly fetchPackage?: FetchPackage | undefined;
  /** Told of each module that is new or has changed. */
  onInstalled?(path: ModulePath, location: ModuleLocation): void;
}

/** Installs modules as they are asked for. */
export interface ModuleInstaller {
  readonly locate: Locate;
  /** Writes `modules.json`, if any module was asked for. Call it after errors too, to keep what did install. */
  save(): void;
}

const refuseDownload: FetchPackage = async ({ path, source, range }) => {
  const getter = source.kind === "remote" ? /^[A-Za-z0-9]+/.exec(source.url)?.[0] : source.kind;
  const detail = `${formatModulePath(path)} has a ${getter} source, and Terrace installs only local paths. It can use modules that "terraform init" or "tofu init" has downloaded.`;
  throw new DiagnosticError(error("Unsupported module source", detail, range));
};

/** The folder of the nearest caller that came in a package. */
function enclosingPackage(folders: Folders, manifest: Manifest, path: ModulePath): string | undefined {
  for (let depth = path.length - 1; depth > 0; depth--) {
    const key = path.slice(0, depth).join(".");
    if (!manifest.get(key)?.source.startsWith(".")) return packageDirectory(folders, key);
  }
  return undefined;
}

function findLocal(folders: Folders, manifest: Manifest, request: ModuleRequest, path: string): ModuleLocation {
  const directory = posix.join(request.parentDirectory, path).replace(/(.)\/$/, "$1");
  const name = formatModulePath(request.path);
  const boundary = enclosingPackage(folders, manifest, request.path);
  if (boundary && posix.relative(boundary, directory).split("/")[0] === "..") {
    const detail = `The source of ${name} leads out of the package that holds its caller.`;
    throw new DiagnosticError(error("Local module path escapes module package", detail, request.range));
  }
  if (!isDirectory(folders, directory)) {
    const detail = `The source of ${name} is ${directory}, which is not a directory that can be read.`;
    throw new DiagnosticError(error("Unreadable module directory", detail, request.range));
  }
  return { directory: boundary ? directory : withoutLinks(folders, directory) };
}

/** An installer whose `modules.json` Terraform and OpenTofu can use, and which uses theirs. */
export function moduleInstaller(options: InstallerOptions): ModuleInstaller {
  const { upgrade, fetchPackage = refuseDownload } = options;
  let manifest: Manifest | undefined;
  return {
    async locate(request) {
      manifest ??= readManifest(options).set("", { source: "", directory: "." });
      const { source, path } = request;
      const key = path.join(".");
      const before = manifest.get(key);
      const fits = before && !upgrade && hasSameSource(request, before) && hasAllowedVersion(request, before);
      if (fits && source.kind !== "local" && isDirectory(options, before.directory)) {
        return { directory: before.directory, version: before.version };
      }
      const location =
        source.kind === "local"
          ? findLocal(options, manifest, request, source.path)
          : await fetchPackage(request, packageDirectory(options, key));
      manifest.set(key, { ...location, source: formatModuleSource(source) });
      if (!fits || source.kind !== "local" || before.directory !== location.directory) {
        options.onInstalled?.(path, location);
      }
      return location;
    },
    save() {
      if (manifest) writeManifest(options, manifest);
    },
  };
}
