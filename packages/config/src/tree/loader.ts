import type { Constraints, ModulePath, ModuleSource } from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, error, type Range, type SourceFile } from "@terrace/diagnostics";
import { isConfigurationFile } from "../files.ts";

/** A module call whose directory is wanted. */
export interface ModuleRequest {
  readonly path: ModulePath;
  readonly source: ModuleSource;
  readonly constraints?: Constraints | undefined;
  readonly parentDirectory: string;
  /** Of the `source` expression. */
  readonly range: Range;
  readonly callRange: Range;
  readonly versionRange?: Range | undefined;
}

/** Where a module is: "." or a relative path with forward slashes. */
export interface ModuleLocation {
  readonly directory: string;
  readonly version?: string | undefined;
}

/** How loading reaches files. */
export interface ModuleLoader {
  /** The directory's configuration files, each named with the directory in front unless that is ".". */
  readDirectory(directory: string): Promise<{ files: readonly SourceFile[]; diagnostics: readonly Diagnostic[] }>;
  /** Installs a module, or finds the installed one. Calls overlap. Rejects with `DiagnosticError`. */
  locate(request: ModuleRequest): Promise<ModuleLocation>;
}

function joinPaths(...paths: string[]): string {
  const parts: string[] = [];
  for (const part of paths.join("/").split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/") || ".";
}

/**
 * A loader over texts by path, with forward slashes and relative to the root module. `installed` says where modules
 * that are not local are, by call path such as "a.b". A module that is in neither becomes an error of loading.
 */
export function loaderFromFiles(
  files: ReadonlyMap<string, string> | Readonly<Record<string, string>>,
  installed?: ReadonlyMap<string, ModuleLocation>,
): ModuleLoader {
  const directories = new Map<string, SourceFile[]>();
  for (const [name, text] of Symbol.iterator in files ? files : Object.entries(files)) {
    const directory = joinPaths(name, "..");
    const siblings = directories.get(directory) ?? [];
    directories.set(directory, siblings);
    if (isConfigurationFile(name)) siblings.push({ name, text });
  }
  return {
    readDirectory: async (directory) => ({ files: directories.get(joinPaths(directory)) ?? [], diagnostics: [] }),
    async locate({ path, source, parentDirectory, range }) {
      const location = installed?.get(path.join("."));
      if (location) return location;
      if (source.kind !== "local")
        throw new DiagnosticError(
          error("Module not installed", "This module is not among the files that were given.", range),
        );
      const directory = joinPaths(parentDirectory, source.path);
      if (directories.has(directory)) return { directory };
      throw new DiagnosticError(error("Unreadable module directory", `No file in "${directory}" was given.`, range));
    },
  };
}
