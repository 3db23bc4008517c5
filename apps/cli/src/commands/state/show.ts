import { formatResourceInstance, parseResourceInstance } from "@terrace/addrs";
import { didYouMean } from "@terrace/diagnostics";
import { renderState } from "@terrace/render";
import { State } from "@terrace/state";
import { stateFlags, variableFlags } from "../../arguments/common-flags.ts";
import { defineCommand } from "../../command.ts";
import { failure } from "../../failure.ts";
import { schemasFor } from "../../project/providers.ts";
import { currentState } from "../../project/state.ts";

export const show = defineCommand({
  flags: { ...stateFlags, ...variableFlags },
  operands: ["ADDRESS"],

  async run(context, flags, [text = ""]) {
    const address = formatResourceInstance(parseResourceInstance(text));
    const { instances } = (await currentState(context, flags.state)).state;
    const instance = instances.get(address);
    if (!instance) {
      const keyed = [...instances.keys()].find((other) => other.startsWith(`${address}[`));
      const advice = keyed ? ` Name one instance, such as ${keyed}.` : didYouMean(address, instances.keys());
      throw failure("No instance found for the given address", `The state has no ${address}.${advice}`);
    }
    const alone = new State();
    alone.put(instance);
    const { view } = context;
    for (const part of renderState(alone, await schemasFor(context, undefined, alone), view.paint)) view.say(part);
    return 0;
  },
});
