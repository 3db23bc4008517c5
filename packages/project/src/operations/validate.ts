import { hasErrors } from "@terrace/diagnostics";
import { validate as validateConfiguration } from "@terrace/engine";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import { readWithQueries } from "../configuration/queries.ts";
import type { ValidateOptions } from "../options.ts";
import { withProviders } from "../providers/pool.ts";
import type { Outcome } from "../results.ts";
import { encryptionFaults } from "../state/encryption.ts";
import { loadSuite } from "../testing/suite.ts";
import { validateSuite } from "../testing/validate.ts";
import { environmentFor } from "./environment.ts";

export async function validate(session: Session, options: ValidateOptions): Promise<{ valid: boolean } & Outcome> {
  const diagnostics = await check(session, options).catch((thrown) => session.diagnosticsOf(thrown));
  // What was not reached has no errors yet, and must not pass for valid.
  session.stopIfInterrupted("The validation was interrupted.");
  return { valid: !hasErrors(diagnostics), diagnostics };
}

async function check(
  session: Session,
  { tests = true, query = false, testDirectory }: ValidateOptions,
): Promise<Outcome["diagnostics"]> {
  const configuration = await (query ? readWithQueries : readConfiguration)(session);
  session.report(await encryptionFaults(session, configuration.tree.module));
  const suite = tests ? await loadSuite(session, configuration, testDirectory) : undefined;
  const needs = { tree: suite?.whole ?? configuration.tree, staysUnconfigured: () => true };
  return withProviders(session, needs, async ({ pool }) => {
    const environment = environmentFor(session, configuration, pool);
    return [...(await validateConfiguration(environment)), ...(suite ? await validateSuite(suite, environment) : [])];
  });
}
