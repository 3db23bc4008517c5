import { formatResourceInstance, parseProviderAddress } from "@terrace/addrs";
import { printable } from "@terrace/render/style";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { confirm } from "../../terminal/confirm.ts";
import { editingFlags, editState } from "./editing.ts";

export const replaceProvider = defineCommand({
  description: "Both are source addresses, such as hashicorp/aws.",
  flags: { "auto-approve": flag.switch("Do not ask first."), ...editingFlags },
  operands: ["FROM", "TO"],

  async run(context, flags, [fromText = "", toText = ""]) {
    const [from, to] = [parseProviderAddress(fromText), parseProviderAddress(toText)];
    const { view } = context;
    return editState(context, flags, "state-replace-provider", async (state, store) => {
      const instances = [...state.instances.values()].filter(({ provider }) => provider.provider === from);
      if (instances.length === 0) {
        view.say("No matching resources found.");
        return 0;
      }
      const resources = new Set(instances.map(({ address }) => formatResourceInstance({ ...address, key: undefined })));
      view.say(`These resources change from the provider ${from} to ${to}:\n`);
      for (const name of resources) view.say(`  ${printable(name)}`);
      view.say("");
      if (!flags["auto-approve"]) await confirm(context, "Make this change?", "-auto-approve");
      for (const instance of instances) state.put({ ...instance, provider: { ...instance.provider, provider: to } });
      await store.save(state);
      view.say(`Successfully replaced provider for ${resources.size} resources.`);
      return 0;
    });
  },
});
