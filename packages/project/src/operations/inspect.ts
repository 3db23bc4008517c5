import { readInputs, readUntypedCollections } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import { type Inspection, type InspectTreeRequest, inspectTree, type LiveInspection } from "@terrace/engine";
import { Value } from "@terrace/values";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { readTolerantly } from "../configuration/load.ts";
import type { InspectOptions } from "../options.ts";
import { readPlanFile, readStateFile, stateIn } from "../state/files.ts";
import { givenPlan } from "./saved-plan.ts";

const NOTHING = { complete: false, resources: [], variables: [], locals: [], outputs: [], modules: [] };

type Records = Pick<InspectTreeRequest, "state" | "plan">;

export async function inspect(session: Session, { partial, state, plan }: InspectOptions): Promise<LiveInspection> {
  const inspection = await evaluate(session, Boolean(state && plan), async () => ({
    state: typeof state === "string" ? await stateIn(session, Buffer.from(state), "the given state") : state,
    plan: plan && (await givenPlan(session, { plan }))?.plan,
  }));
  if (!partial) stopOnErrors(inspection.diagnostics);
  return inspection;
}

/** As a partial `inspect`, with the paths of a state or a plan. */
export async function inspectWith(
  session: Session,
  { state, plan }: { state?: string | undefined; plan?: string | undefined },
): Promise<Inspection> {
  const { valueAt: _, ...inspection } = await evaluate(session, Boolean(state && plan), async () => ({
    state: state === undefined ? undefined : (await readStateFile(session, state)).state,
    plan: plan === undefined ? undefined : (await readPlanFile(session, plan)).saved.plan,
  }));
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

async function evaluate(session: Session, hasBoth: boolean, records: () => Promise<Records>): Promise<LiveInspection> {
  try {
    if (hasBoth)
      throw failure("Invalid argument", "Give inspect a state or a plan, not both: a plan has its own state.");
    const { request, errors } = await readForInspection(session);
    const inspection = await inspectTree({ ...request, ...(await records()) });
    return { ...inspection, valueAt: inspection.valueAt, diagnostics: [...errors, ...inspection.diagnostics] };
  } catch (thrown) {
    return { ...NOTHING, valueAt: async () => [], diagnostics: session.diagnosticsOf(thrown) };
  }
}
