import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import type { Environment } from "../environment.ts";

const FIELDS = Object.keys({
  tree: true,
  providers: true,
  host: true,
  workspace: true,
  parallelism: true,
  signal: true,
  onEvent: true,
  onActionEvent: true,
  shell: true,
  runCommand: true,
  runRemote: true,
} satisfies Record<keyof Environment, true>);

/** Callers keep things of their own in an environment, so only what is nearly one of its fields is refused. */
function misspellings(environment: Environment): Diagnostic[] {
  return Object.keys(environment).flatMap((name) => {
    const advice = FIELDS.includes(name)
      ? ""
      : didYouMean(
          name,
          FIELDS.filter((field) => !(field in environment)),
        );
    return advice ? [error("Unknown option", `An environment has no option ${JSON.stringify(name)}.${advice}`)] : [];
  });
}

/**
 * Why nothing may be run in an environment. Above all, a tree that failed to load lacks blocks that are still wanted,
 * and a plan would take their objects for removed.
 */
export function environmentFaults(environment: Environment): Diagnostic[] {
  const { tree, parallelism = 1 } = environment;
  const faults = [...(tree.errors ?? []), ...misspellings(environment)];
  if (!(parallelism >= 1) || (!Number.isInteger(parallelism) && parallelism !== Number.POSITIVE_INFINITY))
    faults.push(error("Invalid parallelism", `It must be a whole number, one or more, but it is ${parallelism}.`));
  return faults;
}
