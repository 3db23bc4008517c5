import { formatResourceInstance, formatTarget, parseTarget } from "@terrace/addrs";
import { warning } from "@terrace/diagnostics";
import { printable } from "@terrace/render/style";
import { instancesIn } from "@terrace/state";
import { flag } from "../../arguments/flags.ts";
import { defineCommand } from "../../command.ts";
import { failure } from "../../failure.ts";
import { editingFlags, editState } from "./editing.ts";

export const rm = defineCommand({
  description: "The real objects stay, and are no longer managed.",
  flags: { "dry-run": flag.switch("Only say what would be forgotten."), ...editingFlags },
  operands: ["ADDRESS", "[ADDRESS...]"],

  async run(context, flags, addresses) {
    const targets = addresses.map((text) => parseTarget(text));
    const { view } = context;
    return editState(context, flags, "state-rm", async (state, store) => {
      const groups = targets.map((target) => instancesIn(state, target));
      const names = new Set(groups.flat().map(({ address }) => formatResourceInstance(address)));
      const absent = targets.filter((_, index) => groups[index]?.length === 0).map(formatTarget);
      const detail = `The state has nothing at ${absent.join(", ")}. "terrace state list" shows what it has.`;
      if (names.size === 0 && !flags["dry-run"]) throw failure("Invalid target address", detail);
      if (absent.length > 0) await view.report([warning("Nothing to remove", detail)]);
      for (const name of names) state.remove(name);
      if (!flags["dry-run"]) await store.save(state);
      for (const name of names) view.say(`${flags["dry-run"] ? "Would remove" : "Removed"} ${printable(name)}`);
      if (!flags["dry-run"]) view.say(`Successfully removed ${names.size} resource instance(s).`);
      return 0;
    });
  },
});
