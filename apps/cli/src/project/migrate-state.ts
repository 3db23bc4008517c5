import { type Backend, DEFAULT_WORKSPACE, type StateStore } from "@terrace/backends";
import { State, sameContent } from "@terrace/state";
import type { lockFlags } from "../arguments/common-flags.ts";
import type { FlagValues } from "../arguments/flags.ts";
import type { Context } from "../command.ts";
import { failure } from "../failure.ts";
import { ask } from "../terminal/input.ts";
import { lockOptions, readState, withLock } from "./state.ts";
import { currentWorkspace, selectWorkspace } from "./workspace.ts";

type MigrationFlags = FlagValues<typeof lockFlags> & { readonly "force-copy": boolean };

const isEmpty = (state: State): boolean => state.instances.size === 0 && state.outputs.size === 0;

async function mayCopy({ mayAsk, interrupts }: Context, question: string): Promise<boolean> {
  const answer = mayAsk && (await ask(`${question} Answer "yes" or "no".`, interrupts.signal));
  if (answer === "yes" || answer === "no") return answer === "yes";
  throw failure("The state was not migrated", `${question} Pass -force-copy to say yes.`);
}

/** Gives whether the destination now has the state. */
function copy(context: Context, flags: MigrationFlags, workspace: string, state: State, to: StateStore) {
  return withLock(context, to, flags, "migration destination state", async () => {
    const present = (await readState(context, to)).state;
    if (present.lineage === state.lineage && sameContent(present, state)) return true;
    const effect = isEmpty(present) ? "" : ", in place of the state that is there";
    const question = `Copy the state of the workspace "${workspace}" to the new backend${effect}?`;
    if (!flags["force-copy"] && !(await mayCopy(context, question))) return false;
    await to.replace(state);
    return true;
  });
}

/**
 * Copies each workspace's state, or only the current one's if the new backend keeps a single state. With `clear`, a
 * state that was copied is emptied, and stays in its backup, so that no later init offers it again.
 */
export async function migrateStates(
  context: Context,
  flags: MigrationFlags,
  { from, to, clear }: { from: Backend; to: Backend; clear: boolean },
): Promise<void> {
  const [all, current] = [await from.workspaces(), currentWorkspace(context)];
  const names = to.hasWorkspaces ? all : all.filter((name) => name === current);
  for (const name of names) {
    const [source, destination] = [from.store(name), to.store(to.hasWorkspaces ? name : DEFAULT_WORKSPACE)];
    if (source.location === destination.location) continue;
    // Most first runs have no local state, and need no lock to find that out.
    if (name === DEFAULT_WORKSPACE && isEmpty((await source.read()).state)) continue;
    await withLock(context, source, flags, "migration source state", async () => {
      const { state } = await readState(context, source);
      if (isEmpty(state)) {
        if (to.hasWorkspaces) await to.createWorkspace(name, lockOptions(context, flags, "workspace-new"));
      } else if ((await copy(context, flags, name, state, destination)) && clear) await source.save(new State());
    });
  }
  if (to.hasWorkspaces || all.length === 1) return;
  selectWorkspace(context, DEFAULT_WORKSPACE);
  context.view.say(`The new backend keeps a single state. Every workspace but "${current}" stays where it was.`);
}
