import { text } from "node:stream/consumers";
import { lockFlags, lockingOf, variableFlags } from "../../arguments/common-flags.ts";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

export const push = defineCommand({
  description: 'Replaces the stored state with the file, or with standard input for "-".',
  flags: {
    force: flag.switch("Push even an older state, or one of another lineage."),
    ...lockFlags,
    ...variableFlags,
  },
  operands: ["FILE"],

  async run(context, flags, [file = ""]) {
    const project = projectOf(context);
    const state = file === "-" ? await text(process.stdin) : (await project.readStateFile(file)).state;
    await project.state.push(state, { force: flags.force, ...lockingOf(flags) });
    return 0;
  },
});
