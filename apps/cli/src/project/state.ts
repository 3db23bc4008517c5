import { type LockOptions, localBackend, type StatePaths, type StateStore } from "@terrace/backends";
import { DiagnosticError } from "@terrace/diagnostics";
import type { State } from "@terrace/state";
import type { lockFlags } from "../arguments/common-flags.ts";
import type { FlagValues } from "../arguments/flags.ts";
import type { Context } from "../command.ts";
import { diagnosticsOf } from "../failure.ts";
import { backendOfDirectory } from "./backend.ts";
import { currentWorkspace } from "./workspace.ts";

/** Nothing with `-lock=false`. */
export const lockOptions = (
  { interrupts }: Context,
  flags: FlagValues<typeof lockFlags>,
  operation: string,
): LockOptions | undefined =>
  flags.lock ? { operation, timeoutMs: flags["lock-timeout"], signal: interrupts.signal } : undefined;

/** Does some work while holding a state's lock, unless the flags say otherwise. An interrupt saves what is recorded. */
export async function withLock<T>(
  context: Context,
  store: StateStore,
  flags: FlagValues<typeof lockFlags>,
  operation: string,
  work: () => Promise<T>,
): Promise<T> {
  const forget = context.interrupts.on({
    stop: () => store.checkpoint(),
    abandon: () => store.checkpoint().finally(() => store.unlock()),
  });
  let result: T;
  try {
    const options = lockOptions(context, flags, operation);
    if (options) await store.lock(options);
    result = await work();
  } catch (thrown) {
    // A server that has gone away fails both, and the first failure is the cause.
    await store.unlock().catch((also) => {
      throw new DiagnosticError([...diagnosticsOf(thrown), ...diagnosticsOf(also)]);
    });
    throw thrown;
  } finally {
    forget();
  }
  await store.unlock();
  return result;
}

/** Reads a state, and reports any recovery. */
export async function readState({ view }: Context, store: StateStore): Promise<{ state: State; exists: boolean }> {
  const { state, exists, diagnostics } = await store.read();
  await view.report(diagnostics);
  return { state, exists };
}

/** The store of the current workspace, or of the file named by `-state`, whatever the backend. */
export async function currentStore(context: Context, paths: StatePaths = {}): Promise<StateStore> {
  const backend = paths.state ? localBackend(paths) : await backendOfDirectory(context, paths);
  return backend.store(currentWorkspace(context));
}

/** The state of `currentStore`, for a command that only looks. */
export async function currentState(context: Context, file?: string): Promise<{ state: State; exists: boolean }> {
  return readState(context, await currentStore(context, { state: file }));
}
