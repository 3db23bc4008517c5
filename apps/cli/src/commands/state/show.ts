import { renderState } from "@terrace/render";
import { stateFlags, variableFlags } from "../../arguments/common-flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

export const show = defineCommand({
  flags: { ...stateFlags, ...variableFlags },
  operands: ["ADDRESS"],

  async run(context, flags, [address = ""]) {
    const { view } = context;
    const { state, schemas } = await projectOf(context, flags).showInstance(address);
    for (const part of renderState(state, schemas, view.paint)) view.say(part);
    return 0;
  },
});
