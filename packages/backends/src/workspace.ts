import { DiagnosticError, error } from "@terrace/diagnostics";

/** The workspace that always exists. */
export const DEFAULT_WORKSPACE = "default";

/** Throws `DiagnosticError` unless the name can be one segment of a path or URL as it is. */
export function checkWorkspaceName(name: string): void {
  if (/^[\w.~$&+=:@-]+$/.test(name) && name !== "." && name !== "..") return;
  throw new DiagnosticError(
    error(
      "Invalid workspace name",
      `${JSON.stringify(name)} cannot name a workspace. Use letters, digits and any of - _ . ~ $ & + = : @`,
    ),
  );
}

export function checkDeletable(name: string): void {
  if (name !== DEFAULT_WORKSPACE) return;
  throw new DiagnosticError(error("Cannot delete the default workspace", "It always exists."));
}
