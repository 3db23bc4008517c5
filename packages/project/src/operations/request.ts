import { parseResourceInstance, parseTarget } from "@terrace/addrs";
import type { InputValue } from "@terrace/config";
import { failure } from "../call/failure.ts";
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
  };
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
