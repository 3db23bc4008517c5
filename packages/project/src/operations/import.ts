import { formatResourceInstance, parseResourceInstance } from "@terrace/addrs";
import { DiagnosticError } from "@terrace/diagnostics";
import { importObject } from "@terrace/engine";
import type { Session } from "../call/session.ts";
import type { LockingOptions } from "../options.ts";
import { withLockedProject } from "./locked.ts";
import { inPhase } from "./phase.ts";

export function importInstance(
  session: Session,
  options: LockingOptions,
  text: string,
  id: string,
): Promise<{ address: string }> {
  const address = parseResourceInstance(text);
  return withLockedProject(session, options, "OperationTypeImport", async ({ store, state, inputs, environment }) => {
    const result = await inPhase(session, { phase: "import", round: 1, expected: 0 }, (onEvent) =>
      importObject({ ...environment, onEvent }, { state, inputs, address, id }),
    );
    if (!result.state) {
      session.stopIfInterrupted("The import was interrupted. Nothing was changed.");
      throw new DiagnosticError(result.diagnostics);
    }
    await store.save(result.state);
    session.report(result.diagnostics);
    return { address: formatResourceInstance(address) };
  });
}
