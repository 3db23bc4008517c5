import type { ProviderChange } from "@terrace/project";
import { printable } from "@terrace/render/style";
import { editingFlags, lockingOf } from "../../arguments/common-flags.ts";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { projectOf } from "../../project.ts";
import { confirm } from "../../terminal/confirm.ts";

export const replaceProvider = defineCommand({
  description: "Both are source addresses, such as hashicorp/aws.",
  flags: { "auto-approve": flag.switch("Do not ask first."), ...editingFlags },
  operands: ["FROM", "TO"],

  async run(context, flags, [source = "", destination = ""]) {
    const { view } = context;
    function approve({ from, to, resources }: ProviderChange): true | Promise<true> {
      view.say(`These resources change from the provider ${from} to ${to}:\n`);
      for (const name of resources) view.say(`  ${printable(name)}`);
      view.say("");
      return flags["auto-approve"] || confirm(context, "Make this change?", "-auto-approve");
    }
    const { state } = projectOf(context, flags);
    const { resources } = await state.replaceProvider(source, destination, { approve, ...lockingOf(flags) });
    if (resources.length === 0) view.say("No matching resources found.");
    else view.say(`Successfully replaced provider for ${resources.length} resources.`);
    return 0;
  },
});
