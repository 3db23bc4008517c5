import { BUILT_IN_PROVIDER } from "@terrace/addrs";
import {
  automaticVariablesFiles,
  type InputValue,
  isConfigurationFile,
  loadConfiguration,
  loaderFromFiles,
  readInputs,
  readVariablesFile,
} from "@terrace/config";
import { type Diagnostic, DiagnosticError, error, hasErrors } from "@terrace/diagnostics";
import type { Environment } from "@terrace/engine";
import { memoryHost, providersOf } from "@terrace/engine/internal";
import { builtInProvider, inProcessPool } from "@terrace/providers";
import { decodeState, State } from "@terrace/state";
import type { Work } from "../work.ts";

/** Work as the engine takes it. */
export interface Loaded {
  readonly environment: Environment;
  readonly inputs: Map<string, InputValue>;
  readonly state: State;
}

export function stopOnErrors(diagnostics: readonly Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
}

export const stateOf = ({ state }: Work): State => (state ? decodeState(state, "the state") : new State());

/** Throws a `DiagnosticError` if the files do not load. */
export async function load(work: Work): Promise<Loaded> {
  const { files } = work;
  const variableFiles = automaticVariablesFiles([...files.keys()].filter((path) => !path.includes("/")).sort()).map(
    (name) => readVariablesFile({ name, text: files.get(name) ?? "" }),
  );
  stopOnErrors(variableFiles.flatMap(({ diagnostics }) => diagnostics));
  const given = new Map(variableFiles.flatMap((file) => [...file.given]));
  const loader = loaderFromFiles(new Map([...files].filter(([path]) => isConfigurationFile(path))));
  const [host, workspace] = [memoryHost(files, ""), "default"];
  const { tree, diagnostics } = await loadConfiguration({ loader, given, host, workspace });
  stopOnErrors(diagnostics);
  const read = readInputs(tree.module, given);
  stopOnErrors(read.diagnostics);
  const providers = inProcessPool(new Map([[BUILT_IN_PROVIDER, builtInProvider()]]));
  return { environment: { tree, providers, host, workspace }, inputs: read.inputs, state: stateOf(work) };
}

/** The same, for what needs providers. */
export async function loadToRun(work: Work): Promise<Loaded> {
  const loaded = await load(work);
  const others = [...providersOf(loaded.environment.tree)].filter((one) => one !== BUILT_IN_PROVIDER);
  const detail = `Providers are programs, which a browser cannot run, so only terraform_data can be planned here. This needs ${others.join(", ")}. The editor and the graph work all the same.`;
  if (others.length > 0) throw new DiagnosticError(error("Provider not available", detail));
  return loaded;
}
