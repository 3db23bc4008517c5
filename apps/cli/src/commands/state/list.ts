import {
  compareResourceInstances,
  formatResourceInstance,
  formatTarget,
  parseTarget,
  targetContains,
} from "@terrace/addrs";
import { printable } from "@terrace/render/style";
import type { StoredInstance } from "@terrace/state";
import { stateFlags, variableFlags } from "../../arguments/common-flags.ts";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { failure } from "../../failure.ts";
import { currentState } from "../../project/state.ts";

function idOf({ current }: StoredInstance): unknown {
  return current?.attributes ? JSON.parse(current.attributes).id : current?.flatAttributes?.get("id");
}

export const list = defineCommand({
  description: "With addresses, only the instances inside those resources and modules.",
  flags: { id: flag.text("ID", "Only the instances with this id."), ...stateFlags, ...variableFlags },
  operands: ["[ADDRESS...]"],

  async run(context, flags, addresses) {
    const targets = addresses.map((text) => parseTarget(text));
    const { state, exists } = await currentState(context, flags.state);
    if (!exists) throw failure("No state file was found", "Nothing has been applied in this workspace.");
    const all = [...state.instances.values()].sort((a, b) => compareResourceInstances(a.address, b.address));
    const groups = targets.map((target) => {
      const inside = all.filter(({ address }) => targetContains(target, address));
      if (inside.length > 0) return inside;
      throw failure(`Unknown ${target.kind}`, `The state has nothing at ${formatTarget(target)}.`);
    });
    for (const instance of targets.length > 0 ? new Set(groups.flat()) : all) {
      if (!flags.id || idOf(instance) === flags.id)
        context.view.say(printable(formatResourceInstance(instance.address)));
    }
    return 0;
  },
});
