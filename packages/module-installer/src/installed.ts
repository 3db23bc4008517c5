import { formatModulePath } from "@terrace/addrs";
import { DiagnosticError, error, type Range } from "@terrace/diagnostics";
import { isDirectory } from "./directories.ts";
import { hasAllowedVersion, hasSameSource, type Manifest, readManifest } from "./manifest.ts";
import { type Folders, type Locate, siteOf } from "./request.ts";

/**
 * Finds modules that were installed before, and changes nothing. `modules.json` is read once, for the first call. A call
 * that is not installed, or no longer matches, rejects with a `DiagnosticError`, as an unknown option throws one.
 */
export function installedLocator(folders: Folders): Locate {
  const site = siteOf(folders, "installedLocator");
  let manifest: Manifest | undefined;
  return async (request) => {
    manifest ??= readManifest(site);
    const installed = manifest.get(request.path.join("."));
    const needsInit = (summary: string, fault: string, range: Range | undefined) =>
      new DiagnosticError(error(summary, `${formatModulePath(request.path)} ${fault}. Run "terrace init".`, range));
    if (!installed) throw needsInit("Module not installed", "has not been installed yet", request.callRange);
    if (!hasSameSource(request, installed)) {
      throw needsInit("Module source has changed", "was installed from another source", request.range);
    }
    if (!hasAllowedVersion(request, installed)) {
      const fault = `is installed ${installed.version ? `at version ${installed.version}` : "with no version"}, which this call does not allow`;
      throw needsInit("Module version requirements have changed", fault, request.range);
    }
    if (!isDirectory(site, installed.directory)) {
      throw needsInit("Module not installed", `was in ${installed.directory}, which is gone`, request.callRange);
    }
    return { directory: installed.directory, version: installed.version };
  };
}
