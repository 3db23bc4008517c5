import { formatResourceInstance } from "@terrace/addrs";
import type { EngineEvent } from "@terrace/engine";
import type { Session } from "../call/session.ts";
import type { ResourceEvent, RunEvent } from "../events.ts";

/** The engine's kinds of event, by their names in the JSON stream. */
const TYPES = {
  "refresh-start": "refresh_start",
  "refresh-complete": "refresh_complete",
  "import-start": "import_start",
  "import-complete": "import_complete",
  "apply-start": "apply_start",
  "apply-complete": "apply_complete",
  "apply-errored": "apply_errored",
  "ephemeral-start": "ephemeral_op_start",
  "ephemeral-complete": "ephemeral_op_complete",
  "ephemeral-errored": "ephemeral_op_errored",
  "provision-start": "provision_start",
  "provision-complete": "provision_complete",
  "provision-errored": "provision_errored",
  "provision-output": "provision_progress",
} as const satisfies Record<EngineEvent["kind"], ResourceEvent["type"]>;

function eventOf({ kind, address, ...rest }: EngineEvent): ResourceEvent {
  const fields = "line" in rest ? { deposed: rest.deposed, provisioner: rest.provisioner, output: rest.line } : rest;
  // The engine goes on using its address, so a listener gets a copy.
  const { mode, type, name, module, key } = address;
  const resource = { mode, type, name, module: module.map((step) => ({ ...step })), key };
  return { type: TYPES[kind], address: formatResourceInstance(address), resource, ...fields } as ResourceEvent;
}

/** Runs the engine between the events that start and end a phase, and passes on its own. */
export async function inPhase<T>(
  session: Session,
  start: Omit<Extract<RunEvent, { type: "phase_start" }>, "type">,
  work: (onEvent: (event: EngineEvent) => void) => Promise<T>,
): Promise<T> {
  session.emit({ type: "phase_start", ...start });
  try {
    return await work((event) => session.emit(eventOf(event)));
  } finally {
    session.emit({ type: "phase_end", phase: start.phase });
  }
}
