import { realpathSync } from "node:fs";
import { messageOf } from "@terrace/diagnostics";
import { failure } from "./call/failure.ts";
import { checkArgument, checkOptions, PROJECT } from "./call/option-checks.ts";
import type { Setup } from "./call/session.ts";
import { projectOf } from "./methods.ts";
import type { ProjectOptions } from "./options.ts";
import type { Project } from "./project.ts";

/**
 * Opens a folder of configuration. Nothing in it is read yet, and there is nothing to close. Rejects with a `DiagnosticError`
 * if the folder does not exist, or an option is missing, unknown or of the wrong type.
 */
export async function openProject(options: ProjectOptions): Promise<Project> {
  return projectOf(await setupOf("openProject", options));
}

/** Checks and copies a project's options. */
export async function setupOf(caller: string, options: ProjectOptions): Promise<Setup> {
  checkOptions(caller, options, PROJECT);
  for (const name of ["directory", "environment"] as const)
    checkArgument(caller, `option "${name}"`, options?.[name], PROJECT[name]);
  const { directory, environment, variables = {}, variableFiles = [], ...rest } = options;
  const surroundings = { workingDirectory: folderAt(directory), environment: { ...environment } };
  const { valuesOf } = await import("./configuration/plain-values.ts");
  return {
    ...rest,
    surroundings,
    variableFiles: [...variableFiles],
    variables: valuesOf(variables, "Invalid value for input variable", (name) => `var.${name}`),
  };
}

/** With links followed, as `cd` does. It is absolute, so a later change of the process's directory makes no difference. */
function folderAt(directory: string): string {
  try {
    return realpathSync.native(`${directory}/`);
  } catch (thrown) {
    throw failure(
      "Invalid project directory",
      `Cannot work in ${directory}: ${messageOf(thrown).replace(/, realpath .*/s, "")}.`,
    );
  }
}
