import { type InputValue, type ModuleTree, readInputs, variableValue } from "@terrace/config";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Plan } from "@terrace/plan";
import { identical, unmarkDeep } from "@terrace/values";
import type { Report } from "./report.ts";

type Inputs = ReadonlyMap<string, InputValue>;

/** A variable that chose a module's source must keep its value, or the wrong module would be run with it. */
function disagreements({ module, sourceVariables }: ModuleTree, inputs: Inputs): Diagnostic[] {
  return [...(sourceVariables ?? [])].flatMap(([name, loaded]) => {
    const variable = module.variables.get(name);
    if (!variable || identical(unmarkDeep(variableValue(variable, inputs.get(name)).value), unmarkDeep(loaded)))
      return [];
    const detail = `var.${name} decides which modules are loaded, and they were loaded for another value of it. Give it one value, to the loader.`;
    return [error("Conflicting values for a variable", detail, variable.range)];
  });
}

/** The values that the tree was loaded with, for the variables that `wanted` accepts. Halts if one cannot be read. */
function loadedInputs({ module, given }: ModuleTree, wanted: (name: string) => boolean, report: Report): Inputs {
  const { inputs, diagnostics } = readInputs(module, new Map([...(given ?? [])].filter(([name]) => wanted(name))));
  report.check(diagnostics);
  return inputs;
}

/** The root variables' values: those of the request, and for the others those of the loader. Halts on an error. */
export function inputsFor(tree: ModuleTree, requested: Inputs | undefined, report: Report): Inputs {
  // A caller that gives inputs has read the loader's values itself, and has seen which of them are not declared.
  const isLeft = (name: string): boolean => !requested || (tree.module.variables.has(name) && !requested.has(name));
  const inputs = new Map([...loadedInputs(tree, isLeft, report), ...(requested ?? [])]);
  report.check(disagreements(tree, inputs));
  return inputs;
}

/** The values that a plan was made with. It lacks the ephemeral ones, which come from the request or the loader. */
export function inputsOfPlan(tree: ModuleTree, plan: Plan, requested: Inputs | undefined, report: Report): Inputs {
  const isEphemeral = (name: string): boolean => tree.module.variables.get(name)?.ephemeral === true;
  const inputs = new Map([
    ...Array.from(plan.variables, ([name, value]): [string, InputValue] => [name, { value }]),
    ...loadedInputs(tree, (name) => isEphemeral(name) && !requested?.has(name), report),
    ...[...(requested ?? [])].filter(([name]) => isEphemeral(name)),
  ]);
  report.check(disagreements(tree, inputs));
  return inputs;
}
