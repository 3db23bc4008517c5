import {
  type FileOptions,
  type InputValue,
  loadConfiguration,
  type ModuleLoader,
  type ModuleTree,
  readInputs,
} from "@terrace/config";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { currentWorkspace } from "../state/selection.ts";
import { nodeHost } from "./host.ts";
import { installedModules } from "./modules.ts";
import { GivenVariables } from "./variables.ts";

/** The folder's configuration, and the variables given for it. */
export interface Configuration {
  readonly tree: ModuleTree;
  readonly variables: GivenVariables;
  readonly workspace: string;
}

/** Which of `x.tf` and `x.tofu` the environment asks for. Throws if its value is neither on nor off. */
export function fileOptions(session: Session): FileOptions {
  const setting = session.surroundings.environment.TERRACE_PREFER_TOFU_FILES;
  if (!setting || setting === "0" || setting === "1") return { preferTofuFiles: setting === "1" };
  throw failure("Invalid TERRACE_PREFER_TOFU_FILES", "Set it to 1 to read x.tofu in place of x.tf, or else to 0.");
}

/** Loads the configuration, with the installed modules unless another loader is given. Throws its errors. */
export async function readConfiguration(
  session: Session,
  loader: ModuleLoader = installedModules(session),
  host = nodeHost(session),
): Promise<Configuration> {
  const workspace = currentWorkspace(session);
  const variables = new GivenVariables(session);
  const given = variables.values;
  const { tree, diagnostics } = await loadConfiguration({ loader, given, host, workspace, ...fileOptions(session) });
  variables.check(tree.module, diagnostics);
  return { tree, variables, workspace };
}

/** The root variables' values. A required one that is missing is left for the engine to report. */
export function inputsOf(session: Session, { tree, variables }: Configuration): Map<string, InputValue> {
  const { inputs, diagnostics } = readInputs(tree.module, variables.values);
  session.report(diagnostics);
  return inputs;
}
