import {
  formatActionInstance,
  formatResourceInstance,
  formatTarget,
  parseActionInstance,
  parseResourceInstance,
  parseTarget,
} from "@terrace/addrs";
import { type InputValue, variableValue } from "@terrace/config";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import type { Plan } from "@terrace/plan";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { type Configuration, inputsOf } from "../configuration/load.ts";
import type { PlanningOptions } from "../options.ts";

/** What the options ask of the engine, which refuses those that contradict each other. */
export function requestOf(options: PlanningOptions) {
  const { mode = "normal", refresh = true, targets = [], excludes = [], replace = [], allowDeferral = false } = options;
  if (mode === "destroy" && "targets" in options && options.targets === undefined) {
    throw failure("Invalid argument", 'The option "targets" is undefined. To destroy everything, leave it out.');
  }
  return {
    mode,
    refresh,
    allowDeferral,
    replace: replace.map((text) => parseResourceInstance(text)),
    targets: targets.map((text) => parseTarget(text)),
    excludes: excludes.map((text) => parseTarget(text)),
    invoke: options.invoke === undefined ? undefined : parseActionInstance(options.invoke),
  };
}

/** Wrappers repeat the planning flags beside a saved plan. Gives a warning if they ask for something else than it has. */
export function ignoredPlanning(plan: Plan, options: PlanningOptions): Diagnostic[] {
  const { mode, targets, excludes, replace, invoke } = requestOf(options);
  const differ = <T>(given: readonly T[], planned: readonly T[], format: (each: T) => string): boolean => {
    const text = (list: readonly T[]) => [...new Set(list.map((each) => format(each)))].sort().join("\n");
    return given.length > 0 && text(given) !== text(planned);
  };
  const flags = [
    mode !== "normal" && mode !== plan.mode && `-${mode}`,
    differ(targets, plan.targets, formatTarget) && "-target",
    differ(excludes, plan.excludes, formatTarget) && "-exclude",
    differ(replace, plan.replace, formatResourceInstance) && "-replace",
    differ(invoke ? [invoke] : [], plan.invoke ? [plan.invoke] : [], formatActionInstance) && "-invoke",
  ].filter(Boolean);
  const detail = `The plan was not made with this ${flags.join(" and ")}, and is applied as it is.`;
  return flags.length > 0 ? [warning("Ignoring planning flags when applying a saved plan", detail)] : [];
}

/** Ends the call if a required variable has no value, before anything is locked or refreshed. */
export function requireInputs({ tree }: Configuration, inputs: ReadonlyMap<string, InputValue>): void {
  const unset = [...tree.module.variables.values()].filter(({ name }) => !inputs.has(name));
  stopOnErrors(unset.flatMap((variable) => variableValue(variable, undefined).diagnostics));
}

/** The variables' values for a plan, asking for the required ones that are missing. */
export async function planInputs(session: Session, configuration: Configuration): Promise<Map<string, InputValue>> {
  const root = configuration.tree.module;
  const required = [...root.variables.values()].filter((variable) => variable.default === undefined);
  await configuration.variables.askFor(
    root,
    required.map((variable) => variable.name),
  );
  return inputsOf(session, configuration);
}
