import { checkRootOutputs } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Environment } from "../environment.ts";
import { Program } from "../program/program.ts";
import { loadSchemas, startProviders } from "../program/schemas.ts";
import { validateArguments } from "../resources/arguments.ts";
import { environmentFaults } from "../run/refusals.ts";
import { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import type { Submission } from "./resources.ts";
import { validating } from "./validating.ts";

/** Evaluates everything once with unknown inputs. A failure gives an unknown and stops nothing, so all errors show. */
export async function validateProgram(environment: Environment, program: Program, report: Report): Promise<void> {
  report.add([...program.diagnostics, ...checkRootOutputs(program.tree.module)]);
  if (program.hasCycles) return;
  const submissions: Submission[] = [];
  const run = new Run(environment, program, validating(environment, submissions), report);
  await walkProgram(run);
  await run.inParallel(submissions, async ({ site, config }) =>
    validateArguments(
      site,
      config,
      await environment.providers.shared(site.node.block.providerAddress),
      site.node.address,
    ),
  );
}

/** Checks a configuration for every error that needs neither a state nor the variables' values. */
export async function validate(environment: Environment): Promise<Diagnostic[]> {
  const report = new Report();
  await report.attempt(async () => {
    report.check(environmentFaults(environment));
    startProviders(environment);
    const program = new Program(environment.tree, await loadSchemas(environment.providers, environment.tree));
    await validateProgram(environment, program, report);
  });
  return report.diagnostics;
}
