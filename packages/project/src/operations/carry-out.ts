import { formatActionInstance } from "@terrace/addrs";
import type { StateStore } from "@terrace/backends";
import type { InputValue } from "@terrace/config";
import { error, hasErrors } from "@terrace/diagnostics";
import { type ActionEvent, apply, type EngineEvent, type Environment } from "@terrace/engine";
import { type ChangeCounts, countChanges, isReplacement, type Plan } from "@terrace/plan";
import type { State } from "@terrace/state";
import type { Session } from "../call/session.ts";
import type { ProjectEvent } from "../events.ts";
import { inPhase } from "./phase.ts";
import { rescue } from "./rescue.ts";

const COUNTED = { create: "add", update: "change", delete: "remove", forget: "forget", read: undefined } as const;

/** What a successful apply did, and the state that it left. */
export interface Applied {
  readonly counts: ChangeCounts;
  readonly state: State;
}

const countSteps = ({ changes }: Plan): number =>
  changes.reduce((steps, { action, address }) => {
    const isIdle = action === "no-op" || (action === "delete" && address.mode === "data");
    return steps + (isIdle ? 0 : isReplacement(action) ? 2 : 1);
  }, 0);

/** Carries out a plan against a locked store, and saves the result whatever happens. Only then does it throw its errors. */
export async function carryOut(
  session: Session,
  { environment, store }: { readonly environment: Environment; readonly store: StateStore },
  plan: Plan,
  inputs: ReadonlyMap<string, InputValue>,
  round = 1,
): Promise<Applied> {
  // The journal builds on this. It also finds a state that cannot be written before any object is touched.
  await store.save(plan.priorState);
  const counts: ChangeCounts = { add: 0, change: 0, remove: 0, import: countChanges(plan).import, forget: 0 };
  const result = await inPhase(session, { phase: "apply", round, expected: countSteps(plan) }, (send) => {
    function onEvent(event: EngineEvent): void {
      const count = event.kind === "apply-complete" && event.address.mode === "managed" && COUNTED[event.action];
      if (count) counts[count]++;
      send(event);
    }
    function onActionEvent({ kind, invocation, ...rest }: ActionEvent): void {
      if (kind === "complete") counts.invoke = (counts.invoke ?? 0) + 1;
      const about = { address: formatActionInstance(invocation.address), invocation: structuredClone(invocation) };
      session.emit({ type: `action_${kind}`, ...about, ...rest } as ProjectEvent);
    }
    return apply(
      { ...environment, onEvent, onActionEvent },
      { plan, inputs, record: (record) => store.record(record) },
    );
  });

  const diagnostics = [...result.diagnostics];
  try {
    await store.save(result.state);
  } catch (thrown) {
    diagnostics.push(...session.diagnosticsOf(thrown), await rescue(session, store, result.state));
  }
  if (session.interrupts.interrupted && !hasErrors(diagnostics)) {
    diagnostics.push(error("Operation cancelled", "The apply was interrupted. The state has all that was done."));
  }
  session.report(diagnostics);
  return { counts, state: result.state };
}
