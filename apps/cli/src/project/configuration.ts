import { type InputValue, loadConfiguration, type ModuleLoader, type ModuleTree, readInputs } from "@terrace/config";
import type { Context } from "../command.ts";
import { stopOnErrors } from "../failure.ts";
import { installedModules } from "../installation/modules.ts";
import { nodeHost } from "./host.ts";
import { GivenVariables } from "./variables.ts";
import { currentWorkspace } from "./workspace.ts";

/** The working directory's configuration, and the variables given for it. */
export interface Project {
  readonly tree: ModuleTree;
  readonly variables: GivenVariables;
  readonly workspace: string;
}

/** Loads the configuration, with the installed modules unless another loader is given. Throws its errors. */
export async function loadProject(
  context: Context,
  loader: ModuleLoader = installedModules(context.dataDirectory),
  host = nodeHost(context),
): Promise<Project> {
  const workspace = currentWorkspace(context);
  const variables = new GivenVariables(context);
  const given = variables.values;
  const { tree, diagnostics } = await loadConfiguration({ loader, given, host, workspace });
  await variables.check(tree.module, diagnostics);
  return { tree, variables, workspace };
}

/** The root variables' values. A required one that is missing is left for the engine to report. */
export async function inputsOf(context: Context, { tree, variables }: Project): Promise<Map<string, InputValue>> {
  const { inputs, diagnostics } = readInputs(tree.module, variables.values);
  stopOnErrors(diagnostics);
  await context.view.report(diagnostics);
  return inputs;
}
