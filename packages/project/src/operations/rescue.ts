import { renameSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { StateStore, UnsavedState } from "@terrace/backends";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { State } from "@terrace/state";
import { writePrivateFile } from "@terrace/system";
import type { Session } from "../call/session.ts";

const RESCUE_FILE = "errored.tfstate";
const PUSH = `"terrace state push ${RESCUE_FILE}"`;

const REMEDIES: Record<UnsavedState["remedy"], string> = {
  journal: `The journal has it too, so the next apply in this directory stores it, unless another run changes the state first. ${PUSH} stores it at once.`,
  push: `Store it with ${PUSH} before any other apply, or objects that now exist may be created again.`,
  conflict:
    'Another run is at work on the state or has changed it, so each of the two may have objects that the other lacks. Compare it with "terrace state pull", ' +
    `and import what is missing. "terrace state push -force ${RESCUE_FILE}" would drop the other run's changes.`,
};

/** Keeps a state that its store refused: in a file, or failing that in the caller's hands, as the lesser evil. */
export async function rescue(session: Session, store: StateStore, state: State): Promise<Diagnostic> {
  const unsaved = await store.unsaved(state);
  const { remedy } = unsaved;
  try {
    const path = resolve(session.onDisk(RESCUE_FILE));
    // It may be the only copy of an earlier apply's results.
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) renameSync(path, `${path}.${Date.now()}.backup`);
    writePrivateFile(path, unsaved.content ?? unsaved.text);
    return error("The new state was saved elsewhere", `It is in ${path}. ${REMEDIES[remedy]}`);
  } catch {
    const { onUnsavedState: print } = session.frontend;
    const { text } = unsaved;
    session.unsavedState = text;
    print?.(text);
    const place = print ? "It was printed instead" : "It is the unsavedState of this error";
    const detail = `${place}, with its secrets unless it is encrypted. Put it in a file named ${RESCUE_FILE}.`;
    return error("The new state could not be saved", `${detail} ${REMEDIES[remedy]}`);
  }
}
