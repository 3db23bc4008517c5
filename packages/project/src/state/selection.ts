import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { checkWorkspaceName, DEFAULT_WORKSPACE } from "@terrace/backends";
import { readIfPresent, writeAtomically } from "@terrace/system";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";

const selectionFile = (session: Session): string => session.onDisk(join(session.dataDirectory, "environment"));

const forcedWorkspace = ({ setup, surroundings }: Session): string | undefined =>
  setup.workspace ?? surroundings.environment.TF_WORKSPACE;

/** The workspace that the option or `TF_WORKSPACE` names, or else the selected one. */
export function currentWorkspace(session: Session): string {
  const name =
    forcedWorkspace(session) || readIfPresent(selectionFile(session))?.toString().trim() || DEFAULT_WORKSPACE;
  checkWorkspaceName(name);
  return name;
}

/** Refuses a choice that the option or `TF_WORKSPACE` would overrule. */
export function checkSelectable(session: Session, name: string): void {
  checkWorkspaceName(name);
  const forced = forcedWorkspace(session);
  if (!forced || forced === name) return;
  if (session.setup.workspace)
    throw failure("The workspace is set by an option", `Open the project with the workspace "${name}", or with none.`);
  throw failure(
    "The workspace is set by TF_WORKSPACE",
    `Unset that variable to use "${name}", or set it to that name.`,
  );
}

export function selectWorkspace(session: Session, name: string): void {
  mkdirSync(session.onDisk(session.dataDirectory), { recursive: true });
  writeAtomically(selectionFile(session), name);
}
