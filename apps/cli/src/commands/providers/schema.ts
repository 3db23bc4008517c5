import { schemasToJson } from "@terrace/providers";
import { variableFlags } from "../../arguments/common-flags.ts";
import { flag, usageError } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";

import { projectOf } from "../../project.ts";

export const schema = defineCommand({
  flags: { json: flag.switch("Print JSON. Required, as there is no other form."), ...variableFlags },

  async run(context, flags) {
    if (!flags.json) throw usageError('"providers schema" needs the -json flag.');
    context.view.say(schemasToJson((await projectOf(context).schemas()).schemas));
    return 0;
  },
});
