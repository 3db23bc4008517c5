import type { Constraints, ModulePath, ModuleSource } from "@terrace/addrs";
import type { Range } from "@terrace/diagnostics";
import type { Network, WatchTransfer } from "@terrace/download";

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

/** How packages are fetched, and who is told. */
export interface FetchOptions {
  /** Follows the process's environment and the user's CLI configuration unless given. */
  readonly network?: Network | undefined;
  /** Told that a call needs a package, and which, in words that hold no secret. */
  onDownload?(path: ModulePath, description: string): void;
  readonly watchTransfer?: WatchTransfer | undefined;
}
