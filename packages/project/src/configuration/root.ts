import { type GivenValue, loadModule, type ModuleTree, readInputs, staticScope } from "@terrace/config";
import type { Scope } from "@terrace/evaluator";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { currentWorkspace } from "../state/selection.ts";
import { fileOptions } from "./file-options.ts";
import { nodeHost } from "./host.ts";
import { readDirectory } from "./modules.ts";
import { GivenVariables } from "./variables.ts";

/** What the settings for the state are evaluated in: the root module, and the values given for its variables. */
export interface Root {
  readonly tree: ModuleTree;
  readonly variables: { readonly values: ReadonlyMap<string, GivenValue> };
  readonly workspace: string;
}

const roots = new WeakMap<Session, Root>();

/** Makes this the call's root module, as it has been loaded already or comes from a saved plan. */
export const useRoot = (session: Session, root: Root): void => void roots.set(session, root);

/**
 * The call's root module. If there is none yet, the folder's is loaded without the modules that it calls, unless its files
 * have no match for `needed`: most calls on the state then work whatever is wrong with the configuration.
 */
export async function rootOf(session: Session, needed?: RegExp): Promise<Root | undefined> {
  const known = roots.get(session);
  if (known) return known;
  const { files, diagnostics } = await readDirectory(session, ".");
  stopOnErrors(diagnostics);
  if (needed && !files.some(({ text }) => needed.test(text))) return undefined;
  const loaded = loadModule(files, fileOptions(session));
  stopOnErrors(loaded.diagnostics);
  const tree: ModuleTree = { path: [], directory: ".", module: loaded.module, children: new Map() };
  let given: GivenVariables | undefined;
  const variables = {
    // They are read only if a setting is evaluated.
    get values() {
      if (given) return given.values;
      given = new GivenVariables(session);
      given.check(tree.module, []);
      return given.values;
    },
  };
  useRoot(session, { tree, variables, workspace: currentWorkspace(session) });
  return roots.get(session);
}

/** The root module's variables and locals. */
export const scopeOf = (session: Session, { tree, variables, workspace }: Root): Scope =>
  staticScope(tree, readInputs(tree.module, variables.values).inputs, { host: nodeHost(session), workspace });
