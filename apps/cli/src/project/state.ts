import type { StateStore } from "@terrace/backends";
import type { State } from "@terrace/state";
import type { lockFlags } from "../arguments/common-flags.ts";
import type { FlagValues } from "../arguments/flags.ts";
import type { Context } from "../command.ts";
import { backendOfDirectory } from "./backend.ts";
import { currentWorkspace } from "./workspace.ts";

/** Does some work while holding a state's lock, unless the flags say otherwise. An interrupt saves what is recorded. */
export async function withLock<T>(
  { interrupts }: Context,
  store: StateStore,
  flags: FlagValues<typeof lockFlags>,
  operation: string,
  work: () => Promise<T>,
): Promise<T> {
  const forget = interrupts.on({
    stop: () => store.checkpoint(),
    abandon: () => store.checkpoint().finally(() => store.unlock()),
  });
  try {
    if (flags.lock) await store.lock({ operation, timeoutMs: flags["lock-timeout"], signal: interrupts.signal });
    return await work();
  } finally {
    forget();
    await store.unlock();
  }
}

/** Reads a state, and reports any recovery. */
export async function readState({ view }: Context, store: StateStore): Promise<{ state: State; exists: boolean }> {
  const { state, exists, diagnostics } = await store.read();
  await view.report(diagnostics);
  return { state, exists };
}

/** The current workspace's state, or that in the file named by `-state`, for a command that only looks. */
export async function currentState(context: Context, file?: string): Promise<{ state: State; exists: boolean }> {
  const backend = await backendOfDirectory(context, { state: file });
  return readState(context, backend.store(currentWorkspace(context)));
}
