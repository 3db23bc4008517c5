import type { Constraints, ModulePath, ModuleSource } from "@terrace/addrs";
import type { Range } from "@terrace/diagnostics";

/** One module call whose source is known. */
export interface ModuleRequest {
  readonly path: ModulePath;
  readonly source: ModuleSource;
  readonly constraints?: Constraints | undefined;
  /** The calling module's directory. */
  readonly parentDirectory: string;
  /** Of the `source` argument. */
  readonly range?: Range | undefined;
  readonly callRange?: Range | undefined;
  readonly versionRange?: Range | undefined;
}

/** Where a module's files are: a path with `/`, relative to the working directory unless it lies in an absolute data directory. */
export interface ModuleLocation {
  readonly directory: string;
  readonly version?: string | undefined;
}

/** Finds a module. Parents are asked for before their children. Rejects with `DiagnosticError`. */
export type Locate = (request: ModuleRequest) => Promise<ModuleLocation>;

/** The folders that installing works in. */
export interface Folders {
  /** Usually `.terraform`. */
  readonly dataDirectory: string;
  /** The root module's directory, if it is not the current one. */
  readonly workingDirectory?: string | undefined;
}
