import { readUntypedCollections } from "@terrace/config";
import { type Inspection, inspectTree } from "@terrace/engine";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { inputsOf, readConfiguration } from "../configuration/load.ts";
import { withLocalModules } from "../configuration/modules.ts";
import type { InspectOptions } from "../options.ts";

export async function inspect(session: Session, { partial }: InspectOptions): Promise<Inspection> {
  const inspection = await evaluate(session).catch((thrown) => ({
    resources: [],
    locals: [],
    outputs: [],
    diagnostics: session.diagnosticsOf(thrown),
  }));
  if (!partial) stopOnErrors(inspection.diagnostics);
  return inspection;
}

async function evaluate(session: Session): Promise<Inspection> {
  const configuration = await readConfiguration(session, withLocalModules(session));
  const { tree, workspace, variables } = configuration;
  const inputs = inputsOf(session, configuration);
  session.report(readUntypedCollections(tree.module, variables.values, inputs));
  return inspectTree({ tree, workspace, inputs, host: nodeHost(session) });
}
