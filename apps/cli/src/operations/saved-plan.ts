import { readFileSync } from "node:fs";
import { writePrivateFile } from "@terrace/backends";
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
import { type Diagnostic, error, messageOf, warning } from "@terrace/diagnostics";
import { encodePlan, type Plan, type SavedPlan } from "@terrace/plan";
import type { State } from "@terrace/state";
import { identical } from "@terrace/values";
import type { Context } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import type { BackendChoice } from "../project/backend-record.ts";
import type { Project } from "../project/configuration.ts";
import { nodeHost } from "../project/host.ts";
import { GivenVariables } from "../project/variables.ts";

export function savePlan(
  path: string,
  plan: Plan,
  { tree, workspace }: Project,
  backend: BackendChoice | undefined,
  providers: SavedPlan["providers"],
): void {
  const trees = modulesOf(tree);
  const files = new Map(trees.flatMap(({ module }) => module.files.map(({ name, text }) => [name, text] as const)));
  const modules = new Map(
    trees.slice(1).map(({ path, directory, version }) => [path.join("."), { directory, version }]),
  );
  const bytes = encodePlan({ plan, files, modules, workspace, backend, providers });
  try {
    writePrivateFile(path, bytes);
  } catch (thrown) {
    throw failure("Failed to write plan file", `Cannot write ${path}: ${messageOf(thrown)}.`);
  }
}

export function readNamedFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (thrown) {
    const isDirectory = (thrown as NodeJS.ErrnoException).code === "EISDIR";
    const advice = isDirectory ? " To work in another directory, put -chdir=DIR before the command." : "";
    throw failure("Failed to read the given file", `Cannot read ${path}: ${messageOf(thrown)}.${advice}`);
  }
}

/** The configuration as it was when the plan was made. */
export async function treeOfPlan(
  context: Context,
  { plan, files, modules, workspace }: SavedPlan,
): Promise<ModuleTree> {
  const given = new Map<string, GivenValue>(
    [...plan.variables].map(([name, value]) => [name, { origin: "value", value }]),
  );
  const loader = loaderFromFiles(files, modules);
  const { tree, diagnostics } = await loadConfiguration({ loader, given, host: nodeHost(context), workspace });
  stopOnErrors(diagnostics);
  return tree;
}

/** The ephemeral variables for applying a saved plan. The plan fixes all others, so a different value is refused. */
export async function inputsForSavedPlan(
  context: Context,
  plan: Plan,
  { module }: ModuleTree,
): Promise<Map<string, InputValue>> {
  const variables = new GivenVariables(context);
  await variables.check(module, []);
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
  stopOnErrors(diagnostics);
  await context.view.report(diagnostics);
  return inputs;
}

export function checkNotStale({ priorState }: Plan, state: State): void {
  if (priorState.lineage !== "" && priorState.lineage !== state.lineage) {
    throw failure("Saved plan does not match the given state", "The plan was made from a state of another lineage.");
  }
  if (priorState.serial !== state.serial || (priorState.lineage === "" && state.lineage !== "")) {
    throw failure("Saved plan is stale", "The state has changed since the plan was made. Make a new plan.");
  }
}

export function checkSameProviders({ providers }: SavedPlan, locked: SavedPlan["providers"]): void {
  for (const [address, planned] of providers) {
    const now = locked.get(address);
    if (!now) continue;
    const sameBuild = planned.hashes.length === 0 || planned.hashes.some((hash) => now.hashes.includes(hash));
    if (now.version === planned.version && sameBuild) continue;
    throw failure(
      "Inconsistent dependency lock file",
      `The plan was made with ${address} ${planned.version}, and the lock file now selects another package. Make a new plan.`,
    );
  }
}
