import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { surroundingsOf } from "@terrace/system";

/** For a function that takes a path. */
export interface DirectoryOption {
  /** Where a relative path starts. The process's own unless given. Messages show the path as it was given. */
  readonly workingDirectory?: string | undefined;
}

/** Throws `DiagnosticError` for an unknown option. */
export function workingDirectoryOf(options: DirectoryOption, caller: string): string {
  refuseUnknownOptions(options, ["workingDirectory"], caller);
  return surroundingsOf(options).workingDirectory;
}
