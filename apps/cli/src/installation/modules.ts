import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { isConfigurationFile, type ModuleLoader } from "@terrace/config";
import { type Diagnostic, error, messageOf, type SourceFile } from "@terrace/diagnostics";
import { installedLocator } from "@terrace/module-installer";
import { decodeSource } from "@terrace/parser";

/** Reads the configuration files in a directory. */
export const readDirectory: ModuleLoader["readDirectory"] = async (directory) => {
  const files: SourceFile[] = [];
  const diagnostics: Diagnostic[] = [];
  let names: string[] = [];
  try {
    names = readdirSync(directory).filter(isConfigurationFile).sort();
  } catch (thrown) {
    diagnostics.push(error("Failed to read module directory", `${directory} cannot be read: ${messageOf(thrown)}.`));
  }
  for (const path of names.map((name) => posix.join(directory, name))) {
    try {
      if (statSync(path).isDirectory()) continue;
      const decoded = decodeSource(readFileSync(path), path);
      files.push(decoded.file);
      diagnostics.push(...decoded.diagnostics);
    } catch (thrown) {
      diagnostics.push(error("Failed to read file", `${path} cannot be read: ${messageOf(thrown)}.`));
    }
  }
  return { files, diagnostics };
};

/** Loads the modules that `init` installed, and changes nothing. */
export const installedModules = (dataDirectory: string): ModuleLoader => ({
  readDirectory,
  locate: installedLocator({ dataDirectory }),
});
