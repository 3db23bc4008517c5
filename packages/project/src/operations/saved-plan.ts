import {
  type GivenValue,
  type InputValue,
  loadConfiguration,
  loaderFromFiles,
  type ModuleTree,
  modulesOf,
  readInputs,
  variableValue,
} from "@terrace/config";
import { type Diagnostic, error, warning } from "@terrace/diagnostics";
import { encodePlan, type Plan, type SavedPlan } from "@terrace/plan";
import { identical } from "@terrace/values";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import type { Root } from "../configuration/root.ts";
import { GivenVariables } from "../configuration/variables.ts";
import type { ExplainOptions } from "../options.ts";
import { planIn } from "../state/files.ts";
import type { Locked } from "./locked.ts";

/** A plan with all that applying it needs: the configuration, the backend and the providers' locks. */
export function bytesOfPlan(
  plan: Plan,
  { configuration, backend, providerLocks, unstoredState, sealPlan }: Locked,
): Uint8Array {
  const { tree, workspace } = configuration;
  const trees = modulesOf(tree);
  const files = new Map(trees.flatMap(({ module }) => module.files.map(({ name, text }) => [name, text] as const)));
  const modules = new Map(
    trees.slice(1).map(({ path, directory, version }) => [path.join("."), { directory, version }]),
  );
  return sealPlan(encodePlan({ plan, files, modules, workspace, backend, providers: providerLocks, unstoredState }));
}

/**
 * The plan among a call's options, if there is one. A plan object goes through its bytes too, so that it is applied exactly as
 * a saved one is, and applying it leaves the caller's copy as it was.
 */
export async function givenPlan(session: Session, options: ExplainOptions): Promise<SavedPlan | undefined> {
  if (!("plan" in options)) return undefined;
  const { plan, mode } = options;
  const refuse = (detail: string) => failure("Invalid argument", detail);
  if (!plan) throw refuse('The option "plan" is undefined. To make a new plan, leave it out.');
  const misplaced = (["targets", "excludes", "replace", "invoke", "refresh", "allowDeferral"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (misplaced) throw refuse(`A plan is used as it is. Give "${misplaced}" when making the plan.`);
  const saved = await planIn(session, Buffer.from("save" in plan ? plan.save() : plan), "the given plan");
  if (mode && mode !== saved.plan.mode) throw refuse(`The plan's mode is "${saved.plan.mode}", not "${mode}".`);
  return saved;
}

/** The configuration as it was when the plan was made. */
export async function treeOfPlan(
  session: Session,
  { plan, files, modules, workspace }: SavedPlan,
): Promise<ModuleTree> {
  const given = new Map<string, GivenValue>(
    [...plan.variables].map(([name, value]) => [name, { origin: "value", value }]),
  );
  const loader = loaderFromFiles(files, modules);
  const { tree, diagnostics } = await loadConfiguration({ loader, given, host: nodeHost(session), workspace });
  stopOnErrors(diagnostics);
  return tree;
}

/** The ephemeral variables for applying a saved plan. The plan fixes all others, so a different value is refused. */
export async function inputsForSavedPlan(
  session: Session,
  plan: Plan,
  { module }: ModuleTree,
): Promise<Map<string, InputValue>> {
  const variables = new GivenVariables(session);
  variables.check(module, []);
  await variables.askFor(module, plan.ephemeralVariables);
  const { inputs, diagnostics: reading } = readInputs(module, variables.values);
  const diagnostics: Diagnostic[] = reading.filter(({ severity }) => severity === "error");
  for (const [name, variable] of module.variables) {
    const input = inputs.get(name);
    if (variable.ephemeral) {
      if (input || !plan.ephemeralVariables.includes(name)) continue;
      const detail = `The plan was made with a value for the ephemeral variable "${name}". Give it again to apply the plan.`;
      diagnostics.push(error("No value for required variable", detail, variable.range));
    } else if (input) {
      inputs.delete(name);
      const planned = plan.variables.get(name);
      if (identical(variableValue(variable, input).value, variableValue(variable, planned && { value: planned }).value))
        continue;
      const detail = `The plan was made with another value for "${name}". To use this one, make a new plan.`;
      diagnostics.push(
        variables.explicit.has(name)
          ? error("Can't change variable when applying a saved plan", detail)
          : warning("Ignoring variable when applying a saved plan", detail),
      );
    }
  }
  session.report(diagnostics);
  return inputs;
}

/** The plan's own root module, with its variables and the ephemeral `inputs` that were given again. */
export function rootOfPlan({ workspace }: SavedPlan, tree: ModuleTree, inputs: ReadonlyMap<string, InputValue>): Root {
  const ephemeral = Array.from(inputs, ([name, { value }]): [string, GivenValue] => [name, { origin: "value", value }]);
  return { tree, workspace, variables: { values: new Map([...(tree.given ?? []), ...ephemeral]) } };
}
