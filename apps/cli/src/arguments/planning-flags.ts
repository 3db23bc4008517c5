import type { PlanningOptions } from "@terrace/project";
import {
  inputFlags,
  lockFlags,
  lockingOf,
  parallelismFlags,
  stateFlags,
  stateWritingFlags,
  variableFlags,
} from "./common-flags.ts";
import { type FlagValues, flag, usageError } from "./flags.ts";

/** What to plan. */
export const choiceFlags = {
  destroy: flag.switch("Plan to destroy every object."),
  "refresh-only": flag.switch("Plan only to bring the state up to date with the objects."),
  refresh: flag.switch("Trust the state, and do not read the objects first.", true),
  replace: flag.list("ADDRESS", "Replace this instance, even if it has not changed. May be repeated."),
  target: flag.list("ADDRESS", "Plan only this resource or module, and what it needs. May be repeated."),
  exclude: flag.list("ADDRESS", "Leave out this resource or module, and what needs it. May be repeated."),
  invoke: flag.list("ADDRESS", "Invoke this action, and change no resource."),
};

/** The flags that `plan`, `apply` and `destroy` share. */
export const planningFlags = {
  ...variableFlags,
  ...choiceFlags,
  "allow-deferral": flag.switch("Put off what has an unknown count, for_each or provider setting, and plan the rest."),
  ...parallelismFlags,
  json: flag.switch("Print a stream of JSON events, and never ask anything."),
  ...inputFlags,
  ...lockFlags,
  ...stateFlags,
  ...stateWritingFlags,
};

export type PlanningFlags = FlagValues<typeof planningFlags>;

export const filtersOf = (flags: Pick<PlanningFlags, "target" | "exclude">) => ({
  ...(flags.target.length > 0 && { targets: flags.target }),
  excludes: flags.exclude,
});

/** Throws if the flags name two modes, or two actions. */
export function choicesOf(flags: FlagValues<typeof choiceFlags>): PlanningOptions {
  if (flags.destroy && flags["refresh-only"])
    throw usageError("The flags -destroy and -refresh-only cannot be used together.");
  if (flags.invoke.length > 1) throw usageError("Only one action can be invoked at a time.");
  const mode = flags.destroy ? "destroy" : flags["refresh-only"] ? "refresh-only" : "normal";
  return { mode, refresh: flags.refresh, replace: flags.replace, invoke: flags.invoke[0], ...filtersOf(flags) };
}

export const planningOf = (flags: PlanningFlags): PlanningOptions => ({
  ...choicesOf(flags),
  allowDeferral: flags["allow-deferral"],
  ...lockingOf(flags),
});
