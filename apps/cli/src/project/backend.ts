import { join } from "node:path";
import { type Backend, type BackendKind, backendKind, localBackend, type StatePaths } from "@terrace/backends";
import { loadModule, type ModuleTree, readInputs, staticScope } from "@terrace/config";
import { evaluateBody } from "@terrace/evaluator";
import type { Body } from "@terrace/parser";
import {
  isWhollyKnown,
  parseJson,
  stringifyJson,
  unmarkDeep,
  type Value,
  valueFromJson,
  valueToJson,
} from "@terrace/values";
import { dataDirectory } from "../arguments/environment.ts";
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
  if (isWhollyKnown(value)) return kind.conform(unmarkDeep(value));
  throw failure("Invalid backend configuration", "The backend's settings must all be known before the plan.");
}

export const settingsText = (settings: Value): string => stringifyJson(valueToJson(settings));

/** A record may be OpenTofu's, which has other settings, so it is read by its own shape. */
function settingsOf({ type, settings }: BackendChoice): Value {
  return backendKind(type).conform(valueFromJson(parseJson(settings)));
}

export const sameBackend = (a: BackendChoice | undefined, b: BackendChoice | undefined): boolean =>
  a && b ? a.type === b.type && settingsText(settingsOf(a)) === settingsText(settingsOf(b)) : a === b;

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
    record.hash === hashOfBlock(block.type, settings) ||
    sameBackend(record, { type: block.type, settings: settingsText(settings) });
  if (record.type !== block.type || !unchanged) throw needsInit("The backend's configuration has changed.");
  return { type: record.type, settings: record.settings };
}

export async function openBackend(choice: BackendChoice | undefined, paths?: StatePaths): Promise<Backend> {
  if (!choice) return localBackend(paths);
  const journalDirectory = join(dataDirectory(), "journals");
  return backendKind(choice.type).open(settingsOf(choice), { ...paths, journalDirectory });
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
