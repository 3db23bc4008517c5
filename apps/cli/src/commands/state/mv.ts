import { formatTarget, parseTarget } from "@terrace/addrs";
import { localBackend } from "@terrace/backends";
import { printable } from "@terrace/render/style";
import { relocate, type State } from "@terrace/state";
import { flag, usageError } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { readState, withLock } from "../../project/state.ts";
import { editingFlags, editState } from "./editing.ts";

export const mv = defineCommand({
  description: 'No real object changes. A "moved" block does the same, and is shown in a plan first.',
  flags: {
    "dry-run": flag.switch("Only say what would be moved."),
    "state-out": flag.text("FILE", "Move into this other state file, which is made if need be."),
    "backup-out": flag.text("FILE", "Keep the previous content of -state-out here."),
    ...editingFlags,
  },
  operands: ["SOURCE", "DESTINATION"],

  async run(context, flags, [source = "", destination = ""]) {
    const [from, to] = [parseTarget(source), parseTarget(destination)];
    const { "dry-run": dryRun, "state-out": otherFile, "backup-out": backup } = flags;
    if (backup && !otherFile) throw usageError("The flag -backup-out needs -state-out.");
    await editState(context, flags, "state-mv", async (state, store) => {
      const other = otherFile && localBackend({ state: otherFile, backup, datedBackup: true }).store("default");
      const move = (into: State) => relocate(state, from, to, into);
      if (!other || other.location === store.location) move(state);
      else {
        // The destination is written first: a failure then leaves the objects in both states, and not in neither.
        await withLock(context, other, flags, "state-mv", async () => {
          const into = (await readState(context, other)).state;
          move(into);
          if (!dryRun) await other.save(into);
        });
      }
      if (!dryRun) await store.save(state);
    });
    const { view } = context;
    view.say(printable(`${dryRun ? "Would move" : "Move"} "${formatTarget(from)}" to "${formatTarget(to)}"`));
    if (!dryRun) view.say("Successfully moved 1 object(s).");
    return 0;
  },
});
