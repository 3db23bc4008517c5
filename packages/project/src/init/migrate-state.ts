import { type Backend, DEFAULT_WORKSPACE, type StateStore } from "@terrace/backends";
import { warning } from "@terrace/diagnostics";
import { State, sameContent } from "@terrace/state";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { InitOptions } from "../options.ts";
import { currentWorkspace } from "../state/selection.ts";
import { lockOptions, readState, withLock } from "../state/store.ts";

const isEmpty = (state: State): boolean => state.instances.size === 0 && state.outputs.size === 0;

async function mayCopy(session: Session, workspace: string, overwrites: boolean): Promise<boolean> {
  const { ask } = session.setup;
  const effect = overwrites ? ", and would replace the state that is there" : "";
  // CDK Terrain answers only a question with these first words.
  const message = `Do you want to copy existing state to the new backend? It is that of the workspace "${workspace}"${effect}.`;
  const answer =
    ask && (await session.consult("ask", () => ask({ kind: "copy_state", workspace, overwrites, message })));
  if (answer === "yes" || answer === "no") return answer === "yes";
  throw failure("The state was not migrated", `${message} Pass -force-copy to say yes.`);
}

/** Gives whether the destination now has the state. */
function copy(session: Session, options: InitOptions, workspace: string, state: State, to: StateStore) {
  return withLock(session, to, options, "migration destination state", async () => {
    const present = (await readState(session, to)).state;
    // It may be there only by a journal, which a save stores.
    if (present.lineage === state.lineage && sameContent(present, state)) return to.save(present).then(() => true);
    if (!options.backendChange?.endsWith("force-copy") && !(await mayCopy(session, workspace, !isEmpty(present))))
      return false;
    await to.replace(state);
    return true;
  });
}

/**
 * Copies each workspace's state, or only the current one's if the new backend keeps a single state. It changes no source,
 * so a migration that fails can be tried again with any settings. Gives the states that were copied, by workspace.
 */
export async function migrateStates(
  session: Session,
  options: InitOptions,
  { from, to }: { from: Backend; to: Backend },
): Promise<Map<string, State>> {
  const copied = new Map<string, State>();
  const [all, current] = [await from.workspaces(), currentWorkspace(session)];
  const names = to.hasWorkspaces ? all : all.filter((name) => name === current);
  for (const name of names) {
    const [source, destination] = [from.store(name), to.store(to.hasWorkspaces ? name : DEFAULT_WORKSPACE)];
    if (source.location === destination.location) continue;
    // Most first runs have no local state, and need no lock to find that out.
    if (name === DEFAULT_WORKSPACE && isEmpty((await source.read()).state)) continue;
    await withLock(session, source, options, "migration source state", async () => {
      const { state } = await readState(session, source);
      if (isEmpty(state)) {
        // Pipelines reconfigure in every run, which must not bring back a workspace that was deleted since.
        if (to.hasWorkspaces && !options.backendChange?.startsWith("reconfigure"))
          await to.createWorkspace(name, lockOptions(session, options, "workspace-new"));
      } else if (await copy(session, options, name, state, destination)) copied.set(name, state);
    });
  }
  if (!to.hasWorkspaces && all.length > 1) {
    const message = `The new backend keeps a single state. Every workspace but "${current}" stays where it was.`;
    session.emit({ type: "log", message });
  }
  return copied;
}

/** Empties the local states that were copied, so that nobody goes on with them. Each stays in its backup. */
export async function retireStates(
  session: Session,
  options: InitOptions,
  from: Backend,
  copied: ReadonlyMap<string, State>,
): Promise<void> {
  for (const [name, state] of copied) {
    const source = from.store(name);
    await withLock(session, source, options, "migration source state", async () => {
      if (sameContent((await source.read()).state, state)) await source.save(new State());
      else throw failure("The state has changed", "Another run wrote it after it was copied.");
    }).catch((thrown) => {
      const cause = session
        .diagnosticsOf(thrown)
        .map(({ detail }) => detail)
        .join(" ");
      session.report([
        warning(
          "A local state was left behind",
          `The workspace "${name}" was copied, and its old file is no longer used. ${cause}`,
        ),
      ]);
    });
  }
}
