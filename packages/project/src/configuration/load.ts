import { relative, resolve, sep } from "node:path";
import {
  type InputValue,
  type LoadOptions,
  loadConfiguration,
  type ModuleLoader,
  type ModuleTree,
  readInputs,
} from "@terrace/config";
import type { Diagnostic, SourceFile } from "@terrace/diagnostics";
import type { Session } from "../call/session.ts";
import { currentWorkspace } from "../state/selection.ts";
import { fileOptions } from "./file-options.ts";
import { nodeHost } from "./host.ts";
import { installedModules, withLocalModules } from "./modules.ts";
import { useRoot } from "./root.ts";
import { GivenVariables } from "./variables.ts";

/** The folder's configuration, and the variables given for it. */
export interface Configuration {
  readonly tree: ModuleTree;
  readonly variables: GivenVariables;
  readonly workspace: string;
}

/** Undefined if the root module is the folder's own. */
export function rootDirectoryOf({
  frontend: { rootDirectory },
  surroundings: { workingDirectory },
}: Session): string | undefined {
  if (!rootDirectory) return undefined;
  return relative(workingDirectory, resolve(workingDirectory, rootDirectory)).replaceAll(sep, "/") || undefined;
}

/** Loads the configuration, with the installed modules unless another loader is given. Throws its errors. */
export async function readConfiguration(
  session: Session,
  loader: ModuleLoader = rootDirectoryOf(session) ? withLocalModules(session) : installedModules(session),
  host = nodeHost(session),
  queryFiles: readonly SourceFile[] = [],
): Promise<Configuration> {
  const { diagnostics, ...configuration } = await load(session, { loader, host, queryFiles });
  configuration.variables.check(configuration.tree.module, diagnostics);
  useRoot(session, configuration);
  return configuration;
}

/** Loads all of the configuration that can be read, and gives its errors. Nothing may be run with it. */
export async function readTolerantly(session: Session): Promise<Configuration & { diagnostics: Diagnostic[] }> {
  const loaded = await load(session, { loader: withLocalModules(session), host: nodeHost(session), tolerant: true });
  useRoot(session, loaded);
  return { ...loaded, diagnostics: loaded.variables.problems(loaded.tree.module, loaded.diagnostics) };
}

async function load(
  session: Session,
  options: Pick<LoadOptions, "loader" | "host" | "tolerant" | "queryFiles">,
): Promise<Configuration & { diagnostics: Diagnostic[] }> {
  const workspace = currentWorkspace(session);
  const variables = new GivenVariables(session);
  const given = variables.values;
  const { tree, diagnostics } = await session.timed("load the configuration", () =>
    loadConfiguration({
      ...options,
      rootDirectory: rootDirectoryOf(session),
      given,
      workspace,
      ...fileOptions(session),
    }),
  );
  return { tree, variables, workspace, diagnostics };
}

/** The root variables' values. A required one that is missing is left for the engine to report. */
export function inputsOf(session: Session, { tree, variables }: Configuration): Map<string, InputValue> {
  const { inputs, diagnostics } = readInputs(tree.module, variables.values);
  session.report(diagnostics);
  return inputs;
}
