import { DiagnosticError, error, type Range } from "@terrace/diagnostics";
import { type BlockSchema, defineBlock } from "@terrace/schema";
import { Type, type Value, valueAt } from "@terrace/values";
import type { Backend } from "./backend.ts";
import { type LocalSettings, localBackend } from "./local/backend.ts";

/** Files named on the command line, which take the place of the local backend's own. */
export type StatePaths = Pick<LocalSettings, "state" | "stateOut" | "backup">;

/** What a `backend "type"` block may hold, and how its settings become a backend. */
export interface BackendKind {
  readonly schema: BlockSchema;
  open(settings: Value, paths?: StatePaths): Promise<Backend>;
}

function textIn(settings: Value, name: string): string | undefined {
  const value = valueAt(settings, [name]);
  return value?.kind === "string" ? value.value : undefined;
}

const local = (): BackendKind => ({
  schema: defineBlock({
    path: { type: Type.string, optional: true },
    workspace_dir: { type: Type.string, optional: true },
  }),
  open: async (settings, paths) =>
    localBackend({ ...paths, path: textIn(settings, "path"), workspaceDirectory: textIn(settings, "workspace_dir") }),
});

const KINDS = new Map([["local", local]]);

/** Finds a type of backend. Throws a `DiagnosticError` at `range` if Terrace does not have it. */
export function backendKind(type: string, range?: Range): BackendKind {
  const kind = KINDS.get(type);
  if (kind) return kind();
  const detail = `Terrace has no "${type}" backend. It has: ${[...KINDS.keys()].join(", ")}.`;
  throw new DiagnosticError(error("Unsupported backend type", detail, range));
}
