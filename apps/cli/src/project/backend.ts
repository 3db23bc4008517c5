import { type Backend, type BackendKind, backendKind, localBackend, type StatePaths } from "@terrace/backends";
import { loadModule, type ModuleTree, readInputs, staticScope } from "@terrace/config";
import { evaluateBody } from "@terrace/evaluator";
import type { Body } from "@terrace/parser";
import { impliedType } from "@terrace/schema";
import {
  isWhollyKnown,
  parseJson,
  stringifyJson,
  unmarkDeep,
  type Value,
  valueFromJson,
  valueToJson,
} from "@terrace/values";
import type { Context } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import { installedModules } from "../installation/modules.ts";
import { type BackendChoice, hashOfBlock, readBackendRecord } from "./backend-record.ts";
import type { Project } from "./configuration.ts";
import { nodeHost } from "./host.ts";
import { GivenVariables } from "./variables.ts";
import { currentWorkspace } from "./workspace.ts";

/** Evaluates a backend block's body, which may use the root module's variables and locals. */
export function evaluateSettings(context: Context, project: Project, kind: BackendKind, body: Body): Value {
  const { tree, variables, workspace } = project;
  const { inputs } = readInputs(tree.module, variables.values);
  const scope = staticScope(tree, inputs, { host: nodeHost(context), workspace });
  const { value, diagnostics } = evaluateBody(body, kind.schema, scope);
  stopOnErrors(diagnostics);
  if (isWhollyKnown(value)) return unmarkDeep(value);
  throw failure("Invalid backend configuration", "The backend's settings must all be known before the plan.");
}

export const settingsText = (kind: BackendKind, settings: Value): string =>
  stringifyJson(valueToJson(settings, impliedType(kind.schema)));

/** The backend that `init` recorded, if it is still the configured one. Undefined stands for no backend block. */
export function chosenBackend(context: Context, project: Project | undefined): BackendChoice | undefined {
  const block = project?.tree.module.backend;
  const record = readBackendRecord(context);
  const needsInit = (reason: string) => failure("Backend initialization required", `${reason} Run "terrace init".`);
  if (!project || !block) {
    if (record)
      throw needsInit(`This directory was set up for a "${record.type}" backend, which is no longer configured.`);
    return undefined;
  }
  const kind = backendKind(block.type, block.range);
  if (!record) throw needsInit(`The "${block.type}" backend has not been set up in this directory.`);
  const settings = evaluateSettings(context, project, kind, block.body);
  const unchanged =
    record.hash === hashOfBlock(block.type, settings) || record.settings === settingsText(kind, settings);
  if (record.type !== block.type || !unchanged) throw needsInit("The backend's configuration has changed.");
  return { type: record.type, settings: record.settings };
}

export async function openBackend(choice: BackendChoice | undefined, paths?: StatePaths): Promise<Backend> {
  if (!choice) return localBackend(paths);
  const kind = backendKind(choice.type);
  return kind.open(valueFromJson(parseJson(choice.settings), impliedType(kind.schema)), paths);
}

/** The backend, for commands that need nothing else of the configuration and so work without its modules. */
export async function backendOfDirectory(context: Context, paths?: StatePaths): Promise<Backend> {
  const { files, diagnostics } = await installedModules(context.dataDirectory).readDirectory(".");
  stopOnErrors(diagnostics);
  if (!files.some((file) => /\b(backend|cloud)\b/.test(file.text))) {
    return openBackend(chosenBackend(context, undefined), paths);
  }
  const loaded = loadModule(files);
  stopOnErrors(loaded.diagnostics);
  const tree: ModuleTree = { path: [], directory: ".", module: loaded.module, children: new Map() };
  const variables = loaded.module.backend && new GivenVariables(context);
  await variables?.check(tree.module, []);
  const project = variables && { tree, variables, workspace: currentWorkspace(context) };
  return openBackend(chosenBackend(context, project), paths);
}
