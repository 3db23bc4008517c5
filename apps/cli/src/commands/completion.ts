import { usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { bashScript, levelsOf, zshScript } from "../completion/shells.ts";
import type { CommandTable } from "./table.ts";

export const completionOf = (commands: CommandTable) =>
  defineCommand({
    description: 'SHELL is bash or zsh. Put "source <(terrace completion bash)" in ~/.bashrc, or the like in ~/.zshrc.',
    flags: {},
    operands: ["SHELL"],

    async run({ view }, _flags, [shell]) {
      if (shell !== "bash" && shell !== "zsh")
        throw usageError(`There is completion for bash and zsh, not for "${shell}".`);
      view.say((shell === "bash" ? bashScript : zshScript)(await levelsOf({ summary: "", commands })));
      return 0;
    },
  });
