import type { Constraints, ModulePath, ModuleSource } from "@terrace/addrs";
import type { Diagnostic, Range } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import type { Network, WatchTransfer } from "@terrace/download";
import { type Environment, type Surroundings, surroundingsOf } from "@terrace/system";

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
  /** For git, S3, `.netrc` and the network. Unless given it is that of `network`, or else `process.env`. */
  readonly environment?: Environment | undefined;
  /** Follows the environment and the user's CLI configuration unless given. */
  readonly network?: Network | undefined;
  /** Told that a call needs a package, and which, in words that hold no secret. */
  onDownload?(path: ModulePath, description: string): void;
  /** Told of what is wrong with a package and does not stop it from being installed. */
  onWarning?(warning: Diagnostic): void;
  readonly watchTransfer?: WatchTransfer | undefined;
}

/** One object may serve every entry point, so each accepts the options of all. */
const OPTIONS = [
  "dataDirectory",
  "workingDirectory",
  "environment",
  "network",
  "onDownload",
  "onWarning",
  "watchTransfer",
  "upgrade",
  "onInstalled",
];

/** The folders and the environment of one installation, with nothing left to a default. */
export type Site = Folders & Surroundings;

/** Throws `DiagnosticError` for an unknown option. */
export function siteOf(options: Folders & FetchOptions, caller: string): Site {
  refuseUnknownOptions(options, OPTIONS, caller);
  const { dataDirectory, workingDirectory, environment = options.network?.environment } = options;
  return { dataDirectory, ...surroundingsOf({ workingDirectory, environment }) };
}
