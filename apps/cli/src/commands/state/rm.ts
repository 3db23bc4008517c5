import { printable } from "@terrace/render/style";
import { editingFlags, lockingOf } from "../../arguments/common-flags.ts";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

export const rm = defineCommand({
  description: "The real objects stay, and are no longer managed.",
  flags: { "dry-run": flag.switch("Only say what would be forgotten."), ...editingFlags },
  operands: ["ADDRESS", "[ADDRESS...]"],

  async run(context, flags, addresses) {
    const [{ view }, dryRun] = [context, flags["dry-run"]];
    const { removed } = await projectOf(context, flags).state.remove(addresses, { dryRun, ...lockingOf(flags) });
    for (const name of removed) view.say(`${dryRun ? "Would remove" : "Removed"} ${printable(name)}`);
    if (!dryRun) view.say(`Successfully removed ${removed.length} resource instance(s).`);
    return 0;
  },
});
