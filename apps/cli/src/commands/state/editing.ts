import type { StateStore } from "@terrace/backends";
import type { State } from "@terrace/state";
import { lockFlags, stateFlags, stateWritingFlags, variableFlags } from "../../arguments/common-flags.ts";
import type { FlagValues } from "../../arguments/flags.ts";
import type { Context } from "../../command.ts";
import { failure } from "../../failure.ts";
import { currentStore, readState, withLock } from "../../project/state.ts";

/** The flags of every command that edits a state. */
export const editingFlags = { ...lockFlags, ...stateFlags, backup: stateWritingFlags.backup, ...variableFlags };

/** Gives `edit` the locked state, which must exist. A local one's backup has the time in its name. */
export async function editState<T>(
  context: Context,
  flags: FlagValues<typeof editingFlags>,
  operation: string,
  edit: (state: State, store: StateStore) => Promise<T>,
): Promise<T> {
  const store = await currentStore(context, { state: flags.state, backup: flags.backup, datedBackup: true });
  return withLock(context, store, flags, operation, async () => {
    const { state, exists } = await readState(context, store);
    if (!exists) throw failure("No state file was found", "Nothing has been applied in this workspace.");
    return edit(state, store);
  });
}
