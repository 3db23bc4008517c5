import { schemasToJson } from "@terrace/providers";
import { variableFlags } from "../../arguments/common-flags.ts";
import { flag, usageError } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { loadProject } from "../../project/configuration.ts";
import { schemasFor } from "../../project/providers.ts";
import { currentState } from "../../project/state.ts";

export const schema = defineCommand({
  flags: { json: flag.switch("Print JSON. Required, as there is no other form."), ...variableFlags },

  async run(context, flags) {
    if (!flags.json) throw usageError('"providers schema" needs the -json flag.');
    const { tree } = await loadProject(context);
    const { state } = await currentState(context);
    context.view.say(schemasToJson(await schemasFor(context, tree, state)));
    return 0;
  },
});
