import { type InputValue, type ModuleTree, readInputs } from "@terrace/config";
import { checkRootModule } from "@terrace/config/internal";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Schemas } from "@terrace/schema";
import type { Environment } from "../environment.ts";
import { deprecationWarnings } from "../program/deprecations.ts";
import { Program } from "../program/program.ts";
import { loadSchemas, startProviders } from "../program/schemas.ts";
import { harnessOf, withHarness } from "../run/harness.ts";
import { environmentFaults } from "../run/refusals.ts";
import { Report } from "../run/report.ts";
import { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { validateProviderRepetitions } from "./providers.ts";
import type { Submission } from "./submission.ts";
import { validating } from "./validating.ts";

/** Evaluates everything once with unknown inputs. A failure gives an unknown and stops nothing, so all errors show. */
export async function validateProgram(
  environment: Environment,
  program: Program,
  report: Report,
  constants?: ReadonlyMap<string, InputValue>,
): Promise<void> {
  report.add(program.diagnostics);
  // A module under test may be meant for calling, and its backend is never opened.
  if (!harnessOf(environment)) report.add(checkRootModule(program.tree.module));
  if (program.hasCycles) return;
  report.add(deprecationWarnings(program));
  const submissions: Submission[] = [];
  const run = new Run(environment, program, validating(environment, submissions, constants), report);
  await walkProgram(run);
  await validateProviderRepetitions(run);
  await run.inParallel(submissions, (submit) => submit());
}

/** The values that the loader was given for the root's `const` variables. Halts at a flag that names no variable at all. */
function constantsOf({ module, given = new Map() }: ModuleTree, report: Report): Map<string, InputValue> {
  const wanted = [...given].filter(([name, { origin }]) => module.variables.get(name)?.const ?? origin === "flag");
  const { inputs, diagnostics } = readInputs(module, new Map(wanted));
  report.check(diagnostics);
  return inputs;
}

/**
 * Checks a configuration for every error that needs neither a state nor the variables' values. Only a `const` variable needs
 * one, from its default or from what the loader was given. Never rejects: a provider that does not start is a diagnostic too.
 */
export async function validate(environment: Environment): Promise<Diagnostic[]> {
  const report = new Report();
  await report.attempt(async () => {
    report.check(environmentFaults(environment));
    startProviders(environment);
    const program = new Program(environment.tree, await loadSchemas(environment.providers, environment.tree));
    await validateProgram(environment, program, report, constantsOf(environment.tree, report));
  });
  return report.diagnostics;
}

/**
 * As `validate`, for a configuration that is being written: the tree may have loaded with errors, which are left out, and
 * nothing is said about the blocks of a provider that `schemas` lacks.
 */
export async function validateDraft(given: Environment, schemas: Schemas, isUnderTest = false): Promise<Diagnostic[]> {
  const [environment, report] = [isUnderTest ? withHarness(given, {}) : given, new Report()];
  const { tree } = environment;
  await report.attempt(() =>
    validateProgram(environment, new Program(tree, schemas), report, constantsOf(tree, report)),
  );
  return report.diagnostics;
}
