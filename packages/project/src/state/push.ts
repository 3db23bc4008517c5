import { type State, sameContent } from "@terrace/state";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { ForceOptions } from "../options.ts";
import { stateIn } from "./files.ts";
import { currentStore, readState, withLock } from "./store.ts";

/** A state of our own, from a program's state or text. */
export const copyOf = async (session: Session, given: State | string): Promise<State> =>
  typeof given === "string" ? stateIn(session, Buffer.from(given), "the given state") : given.clone();

/** Why `given` might undo work that `stored` has, if it might. */
function objection(given: State, stored: State): string | undefined {
  if (stored.instances.size + stored.outputs.size === 0) return undefined;
  if (given.lineage !== stored.lineage) {
    return `Its lineage is "${given.lineage}" and the stored state's is "${stored.lineage}", so they are unrelated.`;
  }
  if (given.serial > stored.serial || sameContent(given, stored)) return undefined;
  return `Its serial is ${given.serial}, and the stored state, which differs, is at ${stored.serial} already.`;
}

export async function push(session: Session, options: ForceOptions, state: State | string): Promise<object> {
  const given = await copyOf(session, state);
  const store = await currentStore(session);
  await withLock(session, store, options, "state-push", async () => {
    const stored = (await readState(session, store)).state;
    const reason = !options.force && objection(given, stored);
    if (reason) throw failure("Failed to write state", `${reason} Pass -force to push it even so.`);
    const isThere = given.lineage === stored.lineage && given.serial <= stored.serial && sameContent(given, stored);
    // It may be there only by a journal, which a save stores.
    await (isThere ? store.save(stored) : store.replace(given));
  });
  return {};
}
