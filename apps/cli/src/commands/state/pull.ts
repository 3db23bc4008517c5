import { stateTexts } from "@terrace/state/internal";
import { variableFlags } from "../../arguments/common-flags.ts";
import { defineCommand } from "../../command.ts";
import { projectOf } from "../../project.ts";
import { write } from "../../terminal/output.ts";

export const pull = defineCommand({
  description: "The output is a state file, secrets included.",
  flags: variableFlags,

  async run(context) {
    const { state, exists } = await projectOf(context).state.read();
    if (exists) for (const text of stateTexts(state)) write("stdout", text);
    return 0;
  },
});
