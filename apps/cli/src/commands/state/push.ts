import { text } from "node:stream/consumers";
import { decodeState, type State, sameContent } from "@terrace/state";
import { lockFlags, variableFlags } from "../../arguments/common-flags.ts";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { failure } from "../../failure.ts";
import { readNamedFile } from "../../operations/saved-plan.ts";
import { currentStore, readState, withLock } from "../../project/state.ts";

/** Why `given` might undo work that `stored` has, if it might. */
function objection(given: State, stored: State): string | undefined {
  if (stored.instances.size + stored.outputs.size === 0) return undefined;
  if (given.lineage !== stored.lineage) {
    return `Its lineage is "${given.lineage}" and the stored state's is "${stored.lineage}", so they are unrelated.`;
  }
  if (given.serial > stored.serial || sameContent(given, stored)) return undefined;
  return `Its serial is ${given.serial}, and the stored state, which differs, is at ${stored.serial} already.`;
}

export const push = defineCommand({
  description: 'Replaces the stored state with the file, or with standard input for "-".',
  flags: {
    force: flag.switch("Push even an older state, or one of another lineage."),
    ...lockFlags,
    ...variableFlags,
  },
  operands: ["FILE"],

  async run(context, flags, [file = ""]) {
    const content = file === "-" ? await text(process.stdin) : readNamedFile(file).toString();
    const given = decodeState(content, file === "-" ? "standard input" : file);
    const store = await currentStore(context);
    await withLock(context, store, flags, "state-push", async () => {
      const stored = (await readState(context, store)).state;
      const reason = !flags.force && objection(given, stored);
      if (reason) throw failure("Failed to write state", `${reason} Pass -force to push it even so.`);
      const isThere = given.lineage === stored.lineage && given.serial <= stored.serial && sameContent(given, stored);
      if (!isThere) await store.replace(given);
    });
    return 0;
  },
});
