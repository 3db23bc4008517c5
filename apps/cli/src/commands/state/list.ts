import { printable } from "@terrace/render/style";
import { stateFlags, variableFlags } from "../../arguments/common-flags.ts";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

export const list = defineCommand({
  description: "With addresses, only the instances inside those resources and modules.",
  flags: { id: flag.text("ID", "Only the instances with this id."), ...stateFlags, ...variableFlags },
  operands: ["[ADDRESS...]"],

  async run(context, flags, operands) {
    const within = operands.length > 0 ? operands : undefined;
    const { addresses } = await projectOf(context, flags).state.list({ within, id: flags.id });
    for (const address of addresses) context.view.say(printable(address));
    return 0;
  },
});
