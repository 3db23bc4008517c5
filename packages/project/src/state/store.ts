import type { LockOptions, StatePaths, StateStore, StoredState } from "@terrace/backends";
import { DiagnosticError } from "@terrace/diagnostics";
import type { State } from "@terrace/state";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { LockingOptions } from "../options.ts";
import { backendOfDirectory, openBackend } from "./backend.ts";
import { currentWorkspace } from "./selection.ts";

/** Nothing if the caller wants no lock. */
export const lockOptions = (
  { interrupts }: Session,
  { lock = true, lockTimeoutMs = 0 }: LockingOptions,
  operation: string,
): LockOptions | undefined => (lock ? { operation, timeoutMs: lockTimeoutMs, signal: interrupts.signal } : undefined);

/** Does some work while holding a state's lock, unless the options say otherwise. An interrupt saves what is recorded. */
export async function withLock<T>(
  session: Session,
  store: StateStore,
  locking: LockingOptions,
  operation: string,
  work: () => Promise<T>,
): Promise<T> {
  const forget = session.interrupts.on({
    stop: () => store.checkpoint(),
    abandon: () => store.checkpoint().finally(() => store.unlock()),
  });
  let result: T;
  try {
    const options = lockOptions(session, locking, operation);
    if (options) await store.lock(options);
    result = await work();
  } catch (thrown) {
    // A server that has gone away fails both, and the first failure is the cause.
    await store.unlock().catch((also) => {
      throw new DiagnosticError([...session.diagnosticsOf(thrown), ...session.diagnosticsOf(also)]);
    });
    throw thrown;
  } finally {
    forget();
  }
  await store.unlock().catch((thrown) => {
    // An edit is stored by now, and to report failure would deny that. A plan or an apply fails, as in Terraform.
    if (/^OperationType(Plan|Apply)$/.test(operation)) throw thrown;
    session.report(session.diagnosticsOf(thrown).map((diagnostic) => ({ ...diagnostic, severity: "warning" })));
  });
  return result;
}

/** Reads a state, and reports any recovery. */
export async function readState(session: Session, store: StateStore): Promise<Omit<StoredState, "diagnostics">> {
  const { diagnostics, ...found } = await store.read();
  session.report(diagnostics);
  return found;
}

/** The store of the current workspace, or of the file named by `-state`, whatever the backend. */
export async function currentStore(session: Session, paths: StatePaths = {}): Promise<StateStore> {
  const backend = paths.state ? openBackend(session, undefined, paths) : backendOfDirectory(session, paths);
  return (await backend).store(currentWorkspace(session));
}

/** The state of `currentStore`, for a call that only looks. */
export async function currentState(session: Session): Promise<{ state: State; exists: boolean }> {
  const { state, exists } = await readState(
    session,
    await currentStore(session, { state: session.frontend.stateFiles?.state }),
  );
  return { state, exists };
}

/** The files that the command names in place of the local backend's own. */
export function statePaths({ frontend }: Session): StatePaths {
  const { state, stateOut, backup } = frontend.stateFiles ?? {};
  return { state, stateOut, backup };
}

export const noState = (): DiagnosticError =>
  failure("No state file was found", "Nothing has been applied in this workspace.");
