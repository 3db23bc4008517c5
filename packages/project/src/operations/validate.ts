import { hasErrors } from "@terrace/diagnostics";
import { validate as validateConfiguration } from "@terrace/engine";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import { withProviders } from "../providers/pool.ts";
import type { Outcome } from "../results.ts";
import { encryptionFaults } from "../state/encryption.ts";
import { environmentFor } from "./environment.ts";

export async function validate(session: Session): Promise<{ valid: boolean } & Outcome> {
  const diagnostics = await check(session).catch((thrown) => session.diagnosticsOf(thrown));
  // What was not reached has no errors yet, and must not pass for valid.
  session.stopIfInterrupted("The validation was interrupted.");
  return { valid: !hasErrors(diagnostics), diagnostics };
}

async function check(session: Session): Promise<Outcome["diagnostics"]> {
  const configuration = await readConfiguration(session);
  session.report(await encryptionFaults(session, configuration.tree.module));
  return withProviders(session, configuration, ({ pool }) =>
    validateConfiguration(environmentFor(session, configuration, pool)),
  );
}
