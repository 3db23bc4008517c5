import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkWorkspaceName, DEFAULT_WORKSPACE } from "@terrace/backends";
import type { Context } from "../command.ts";
import { failure } from "../failure.ts";
import { readIfPresent } from "./host.ts";

const selectionFile = (context: Context): string => join(context.dataDirectory, "environment");

/** The workspace that `TF_WORKSPACE` names, or else the selected one. */
export function currentWorkspace(context: Context): string {
  const name =
    process.env.TF_WORKSPACE || readIfPresent(selectionFile(context))?.toString().trim() || DEFAULT_WORKSPACE;
  checkWorkspaceName(name);
  return name;
}

/** Refuses a choice that `TF_WORKSPACE` would overrule. */
export function checkSelectable(name: string): void {
  checkWorkspaceName(name);
  const forced = process.env.TF_WORKSPACE;
  if (!forced || forced === name) return;
  throw failure(
    "The workspace is set by TF_WORKSPACE",
    `Unset that variable to use "${name}", or set it to that name.`,
  );
}

export function selectWorkspace(context: Context, name: string): void {
  mkdirSync(context.dataDirectory, { recursive: true });
  writeFileSync(selectionFile(context), name);
}
