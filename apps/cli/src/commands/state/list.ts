import { printable } from "@terrace/render/style";
import { stringifyJson } from "@terrace/values";
import { stateFlags, variableFlags } from "../../arguments/common-flags.ts";
import { flag, usageError } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

const listFlags = { id: flag.text("ID", "Only the instances with this id."), ...stateFlags, ...variableFlags };

export const list = defineCommand({
  description: "With addresses, only the instances inside those resources and modules.",
  flags: listFlags,
  operands: ["[ADDRESS...]"],

  async run(context, flags, operands) {
    const within = operands.length > 0 ? operands : undefined;
    const { addresses } = await projectOf(context, flags).state.list({ within, id: flags.id });
    for (const address of addresses) context.view.say(printable(address));
    return 0;
  },
});

export const identities = defineCommand({
  description: "An identity is what an import block can name an object by. Instances without one are left out.",
  flags: { json: flag.switch("Print JSON. Required, as there is no other form."), ...listFlags },
  operands: ["[ADDRESS...]"],

  async run(context, flags, within) {
    if (!flags.json) throw usageError('"state identities" needs the -json flag.');
    const { identities } = await projectOf(context, flags).identities({ within, id: flags.id });
    context.view.say(stringifyJson(identities, "  "));
    return 0;
  },
});
