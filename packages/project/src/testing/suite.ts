import { type ModuleLoader, modulesOf } from "@terrace/config";
import { loadHelpers, type TestedModules } from "@terrace/config/internal";
import type { Host } from "@terrace/functions";
import type { Session } from "../call/session.ts";
import { fileOptions } from "../configuration/file-options.ts";
import { nodeHost } from "../configuration/host.ts";
import type { Configuration } from "../configuration/load.ts";
import { withLocalModules } from "../configuration/modules.ts";
import { readTestFiles, type TestFiles } from "./files.ts";

/** A configuration with its test files, and the modules that their runs name. */
export interface Suite extends TestFiles, TestedModules {
  readonly configuration: Configuration;
}

/** How `init` finds modules. */
export interface Installing {
  readonly loader: ModuleLoader;
  readonly host: Host;
}

function hideSecretVariables(session: Session, { files, whole }: Suite): void {
  const declared = [
    ...modulesOf(whole).flatMap(({ module }) => [...module.variables.values()]),
    ...files.flatMap(({ declarations }) => [...declarations.values()]),
  ];
  const secret = new Set(declared.filter(({ sensitive, ephemeral }) => sensitive || ephemeral).map(({ name }) => name));
  session.secrets.addValues((source) => {
    const file = files.find((one) => one.source === source);
    const settings = file ? [file, ...file.runs].flatMap(({ variables }) => [...variables.values()]) : [];
    return settings.filter(({ name }) => secret.has(name)).map(({ expression }) => expression);
  });
}

/** Loads the test files and their helper modules. Throws the errors. */
export async function loadSuite(
  session: Session,
  configuration: Configuration,
  directory: string | undefined,
  installing?: Installing,
): Promise<Suite> {
  const found = readTestFiles(session, configuration.tree.directory, directory);
  const { tree, variables, workspace } = configuration;
  const { loader, host } = installing ?? { loader: withLocalModules(session), host: nodeHost(session) };
  const options = { loader, given: variables.values, host, workspace, ...fileOptions(session) };
  const { modules, diagnostics } = await loadHelpers(found.files, tree, options, installing !== undefined);
  const suite = { ...found, ...modules, configuration };
  hideSecretVariables(session, suite);
  session.report(diagnostics);
  return suite;
}
