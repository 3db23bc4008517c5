import { printable } from "@terrace/render/style";
import { lockFlags, lockingOf, stateFlags, stateWritingFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";

import { projectOf } from "../project.ts";

const settingTaint = (tainted: boolean, description: string) =>
  defineCommand({
    description,
    flags: {
      "allow-missing": flag.switch("Succeed even if the state has no such instance."),
      ...lockFlags,
      ...stateFlags,
      ...stateWritingFlags,
      ...variableFlags,
    },
    operands: ["ADDRESS"],

    async run(context, flags, [text = ""]) {
      const { taint, untaint } = projectOf(context, flags).state;
      const options = { allowMissing: flags["allow-missing"], ...lockingOf(flags) };
      const { address, found } = await (tainted ? taint : untaint)(text, options);
      const outcome = tainted ? "marked as tainted" : "successfully untainted";
      if (found) context.view.say(`Resource instance ${printable(address)} has been ${outcome}.`);
      return 0;
    },
  });

export const taint = settingTaint(
  true,
  'The next plan replaces the object. "apply -replace" does the same in one step.',
);
export const untaint = settingTaint(false, "Use it when an object works although its creation reported a failure.");
