import type { InputValue } from "@terrace/config";
import type { State } from "@terrace/state";
import { Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { Program } from "../program/program.ts";
import { loadSchemas } from "../program/schemas.ts";
import { inputsFor } from "../run/inputs.ts";
import { environmentFaults } from "../run/refusals.ts";
import type { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { evaluating, type ResourceValues } from "./evaluating.ts";

/** A state and the variables' values. A required variable without one is unknown. */
export interface Snapshot {
  readonly state: State;
  readonly inputs: ReadonlyMap<string, InputValue>;
}

/**
 * Prepares a run that plans and changes nothing, for the caller to walk. Halts if the configuration has static errors.
 * With a plan's time, functions give what they gave in that plan.
 */
export async function beginEvaluation(
  environment: Environment,
  { state, inputs }: Snapshot,
  report: Report,
  { valueOfSite, afterBlock }: ResourceValues,
  planTime?: Date,
): Promise<Run> {
  const { providers, tree, host } = environment;
  report.check(environmentFaults(environment));
  const program = new Program(tree, await loadSchemas(providers, tree, state), state);
  report.check(program.diagnostics.filter(({ severity }) => severity === "error"));
  const mode = evaluating(
    inputsFor(tree, inputs, report),
    { host, impure: planTime === undefined, planTime },
    { valueOfSite: (site) => (site.placeholder ? Value.unknown() : valueOfSite(site)), afterBlock },
  );
  return new Run(environment, program, mode, report);
}
