import type { FileOptions, GivenValue, ModuleLoader, ModuleTree } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Host } from "@terrace/functions";
import type { ProviderPool } from "@terrace/providers";

/** How a workspace reaches files. Paths have forward slashes, and are all relative or all absolute. */
export interface FileReader {
  /** Undefined if there is no such file. What it throws becomes a diagnostic. */
  readFile(path: string): string | Uint8Array | undefined;
  /** The names in a folder, each folder's with a slash at its end. Undefined if there is no such folder. */
  readFolder(path: string): readonly string[] | undefined;
}

/** What a root module has besides its files. */
export interface Installation extends FileOptions {
  /**
   * Providers are asked for schemas, validation and functions, and are never configured. Nothing is said about the blocks of
   * one whose schema is refused. By default there is only the built-in provider.
   */
  readonly providers?: Pick<ProviderPool, "schema" | "shared"> | undefined;
  /** Finds a module that is not local. By default there is none. */
  readonly locate?: ModuleLoader["locate"] | undefined;
  /** What functions such as `file` see. By default, the workspace's files. */
  readonly host?: Host | undefined;
  /** Variables' values, which those of any variable file override. */
  readonly given?: ReadonlyMap<string, GivenValue> | undefined;
  /** The value of `terraform.workspace`. */
  readonly workspace?: string | undefined;
  /** Has the last word on the diagnostics. */
  readonly review?: ((diagnostics: Diagnostic[], tree: ModuleTree) => Promise<readonly Diagnostic[]>) | undefined;
}

/** What a user may choose. */
export interface Choices {
  /** The folder of the root module. A file that it does not reach, or any file without it, has its root looked for. */
  readonly root?: string | undefined;
  /** Relative to the root module, as for `-var-file`. A root that has no such file goes without. */
  readonly variableFile?: string | undefined;
}

/** What a workspace is made from. */
export interface WorkspaceOptions extends Choices {
  /** The saved files. Without it there are only the open texts. */
  readonly files?: FileReader | undefined;
  /** Where to look for the callers of a module. `["."]` by default. */
  readonly folders?: readonly string[] | undefined;
  /** Asked whenever a root module is loaded, which is after each change. Keep what is costly between calls. */
  readonly installation?: ((root: string) => Installation) | undefined;
}
