import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { isConfigurationFile, type ModuleLoader } from "@terrace/config";
import { type Diagnostic, DiagnosticError, error, messageOf, type SourceFile } from "@terrace/diagnostics";
import { installedLocator } from "@terrace/module-installer";
import { decodeSource } from "@terrace/parser";

const LARGE_MODULE_CHARACTERS = 500_000;

/** A large module warms up much code briefly. V8's inlining then costs more than it gains: a fifth of the time. */
function tuneForSize(files: readonly SourceFile[]): void {
  if (files.reduce((size, { text }) => size + text.length, 0) < LARGE_MODULE_CHARACTERS) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inlining");
}

/** Reads the configuration files of a directory, whose files may still be in a staging `place`. */
export async function readDirectory(directory: string, place = directory): ReturnType<ModuleLoader["readDirectory"]> {
  const files: SourceFile[] = [];
  const diagnostics: Diagnostic[] = [];
  let names: string[] = [];
  try {
    names = readdirSync(place).filter(isConfigurationFile).sort();
  } catch (thrown) {
    diagnostics.push(error("Failed to read module directory", `${directory} cannot be read: ${messageOf(thrown)}.`));
  }
  for (const name of names) {
    const [path, onDisk] = [posix.join(directory, name), posix.join(place, name)];
    try {
      if (statSync(onDisk).isDirectory()) continue;
      const decoded = decodeSource(readFileSync(onDisk), path);
      files.push(decoded.file);
      diagnostics.push(...decoded.diagnostics);
    } catch (thrown) {
      diagnostics.push(error("Failed to read file", `${path} cannot be read: ${messageOf(thrown)}.`));
    }
  }
  tuneForSize(files);
  return { files, diagnostics };
}

/** Loads the modules that `init` installed, and changes nothing. */
export const installedModules = (dataDirectory: string): ModuleLoader => ({
  readDirectory,
  locate: installedLocator({ dataDirectory }),
});

/** Also finds local modules that `init` has not recorded. */
export const withLocalModules = (installed: ModuleLoader): ModuleLoader => ({
  ...installed,
  async locate(request) {
    if (request.source.kind !== "local") return installed.locate(request);
    const directory = posix.join(request.parentDirectory, request.source.path).replace(/(.)\/$/, "$1");
    if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return { directory };
    throw new DiagnosticError(
      error("Unreadable module directory", `There is no directory ${directory}.`, request.range),
    );
  },
});
