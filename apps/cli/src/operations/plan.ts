import { parseResourceInstance, parseTarget } from "@terrace/addrs";
import type { InputValue } from "@terrace/config";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { type Environment, type PlanRequest, plan } from "@terrace/engine";
import type { Plan } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import {
  inputFlags,
  lockFlags,
  parallelismFlags,
  stateFlags,
  stateWritingFlags,
  variableFlags,
} from "../arguments/common-flags.ts";
import { type FlagValues, flag, usageError } from "../arguments/flags.ts";
import type { Context } from "../command.ts";
import { failure } from "../failure.ts";
import { inputsOf, type Project } from "../project/configuration.ts";
import { Activity } from "../views/activity.ts";
import { Progress } from "../views/progress.ts";

/** The flags that `plan`, `apply` and `destroy` share. */
export const planningFlags = {
  ...variableFlags,
  destroy: flag.switch("Plan to destroy every object."),
  "refresh-only": flag.switch("Plan only to bring the state up to date with the objects."),
  refresh: flag.switch("Trust the state, and do not read the objects first.", true),
  replace: flag.list("ADDRESS", "Replace this instance, even if it has not changed. May be repeated."),
  target: flag.list("ADDRESS", "Plan only this resource or module, and what it needs. May be repeated."),
  exclude: flag.list("ADDRESS", "Leave out this resource or module, and what needs it. May be repeated."),
  "allow-deferral": flag.switch("Put off what has an unknown count, for_each or provider setting, and plan the rest."),
  ...parallelismFlags,
  json: flag.switch("Print a stream of JSON events, and never ask anything."),
  ...inputFlags,
  ...lockFlags,
  ...stateFlags,
  ...stateWritingFlags,
};

export type PlanningFlags = FlagValues<typeof planningFlags>;

/** What the flags ask of the engine. Throws if they contradict each other. */
export function requestOf(flags: PlanningFlags) {
  const mode: Plan["mode"] = flags.destroy ? "destroy" : flags["refresh-only"] ? "refresh-only" : "normal";
  const refuse = (one: string, other: string) => usageError(`The flags ${one} and ${other} cannot be used together.`);
  if (flags.destroy && flags["refresh-only"]) throw refuse("-destroy", "-refresh-only");
  if (flags["refresh-only"] && !flags.refresh) throw refuse("-refresh-only", "-refresh=false");
  if (flags.replace.length > 0 && mode !== "normal") throw refuse("-replace", `-${mode}`);
  if (flags.target.length > 0 && flags.exclude.length > 0) throw refuse("-target", "-exclude");
  const replace = flags.replace.map((text) => parseResourceInstance(text));
  if (replace.some((address) => address.mode !== "managed"))
    throw usageError("Only a managed resource can be replaced.");
  const [targets, excludes] = [flags.target, flags.exclude].map((texts) => texts.map((text) => parseTarget(text)));
  return { mode, refresh: flags.refresh, replace, targets, excludes, allowDeferral: flags["allow-deferral"] };
}

/** The variables' values for a plan, asking for the required ones that are missing. */
export async function planInputs(
  context: Context,
  project: Project,
  mode: Plan["mode"],
): Promise<Map<string, InputValue>> {
  const root = project.tree.module;
  if (root.files.length === 0 && mode !== "destroy") {
    throw failure(
      "No configuration files",
      "This directory has no .tf files, so a plan would destroy everything. If you mean that, use -destroy.",
    );
  }
  const required = [...root.variables.values()].filter((variable) => variable.default === undefined);
  await project.variables.askFor(
    root,
    required.map((variable) => variable.name),
  );
  return inputsOf(context, project);
}

export interface Planned {
  readonly plan: Plan | undefined;
  readonly schemas: Schemas;
  readonly diagnostics: readonly Diagnostic[];
  readonly failed: boolean;
}

/** How many objects a plan will refresh. With a filter that is not known beforehand, and none is said to wait. */
function countRefreshes({ state, refresh, targets, excludes }: PlanRequest): number {
  if (refresh === false || targets?.length || excludes?.length) return 0;
  let count = 0;
  for (const { address, current, deposed } of state.instances.values()) {
    if (address.mode === "managed") count += deposed.size + (current ? 1 : 0);
  }
  return count;
}

/** Plans, showing progress, and then ends the providers. */
export async function makePlan(
  { view, interrupts }: Context,
  environment: Environment,
  request: PlanRequest,
): Promise<Planned> {
  const progress = await Progress.begin(view, new Activity("Planning", "refresh-start", countRefreshes(request)));
  try {
    const result = await plan({ ...environment, onEvent: (event) => progress.show(event) }, request);
    if (interrupts.signal.aborted)
      throw failure("Operation cancelled", "The plan was interrupted. Nothing was changed.");
    return { ...result, plan: result.plan, failed: hasErrors(result.diagnostics) || !result.plan };
  } finally {
    progress.end();
    await environment.providers.close();
  }
}
