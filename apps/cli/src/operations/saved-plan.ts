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
import { identical } from "@terrace/values";
import type { Context } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import { nodeHost } from "../project/host.ts";
import { GivenVariables } from "../project/variables.ts";
import type { LockedProject } from "./locked-project.ts";

export function savePlan(path: string, plan: Plan, { project, backend, providerLocks }: LockedProject): void {
  const { tree, workspace } = project;
  const trees = modulesOf(tree);
  const files = new Map(trees.flatMap(({ module }) => module.files.map(({ name, text }) => [name, text] as const)));
  const modules = new Map(
    trees.slice(1).map(({ path, directory, version }) => [path.join("."), { directory, version }]),
  );
  const bytes = encodePlan({ plan, files, modules, workspace, backend, providers: providerLocks });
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
