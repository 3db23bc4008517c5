import { readInputs, readUntypedCollections } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import { type Inspection, type InspectTreeRequest, inspectTree } from "@terrace/engine";
import { Value } from "@terrace/values";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { readTolerantly } from "../configuration/load.ts";
import type { InspectOptions } from "../options.ts";

const NOTHING = { complete: false, resources: [], variables: [], locals: [], outputs: [], modules: [] };

export async function inspect(session: Session, options: InspectOptions): Promise<Inspection> {
  const inspection = await evaluate(session).catch((thrown) => ({
    ...NOTHING,
    diagnostics: session.diagnosticsOf(thrown),
  }));
  if (!options.partial) stopOnErrors(inspection.diagnostics);
  return inspection;
}

/** The folder's configuration, as far as it can be read. The warnings are reported, and the errors are given. */
export async function readForInspection(
  session: Session,
): Promise<{ request: InspectTreeRequest; errors: Diagnostic[] }> {
  const { tree, workspace, variables, diagnostics } = await readTolerantly(session);
  const { inputs, diagnostics: reading } = readInputs(tree.module, variables.values);
  const all = [...diagnostics, ...reading, ...readUntypedCollections(tree.module, variables.values, inputs)];
  for (const name of tree.module.variables.keys())
    if (variables.isInDoubt(name)) inputs.set(name, { value: Value.unknown() });
  session.report(all.filter(({ severity }) => severity === "warning"));
  const errors = all.filter(({ severity }) => severity === "error");
  return { request: { tree, workspace, inputs, host: nodeHost(session) }, errors };
}

async function evaluate(session: Session): Promise<Inspection> {
  const { request, errors } = await readForInspection(session);
  const inspection = await inspectTree(request);
  return { ...inspection, diagnostics: [...errors, ...inspection.diagnostics] };
}
