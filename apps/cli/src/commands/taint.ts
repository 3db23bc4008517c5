import { formatResourceInstance, parseResourceInstance } from "@terrace/addrs";
import { didYouMean, warning } from "@terrace/diagnostics";
import { printable } from "@terrace/render/style";
import { lockFlags, stateFlags, statePathsOf, stateWritingFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { failure } from "../failure.ts";
import { backendOfDirectory } from "../project/backend.ts";
import { readState, withLock } from "../project/state.ts";
import { currentWorkspace } from "../project/workspace.ts";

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
      const address = parseResourceInstance(text);
      if (address.mode !== "managed") throw usageError("Only a managed resource can be tainted.");
      const name = formatResourceInstance(address);
      const store = (await backendOfDirectory(context, statePathsOf(flags))).store(currentWorkspace(context));
      return withLock(context, store, flags, tainted ? "taint" : "untaint", async () => {
        const { state } = await readState(context, store);
        const instance = state.instances.get(name);
        if (!instance?.current) {
          const detail = `The state has no current object at ${name}.${didYouMean(name, state.instances.keys())}`;
          if (!flags["allow-missing"]) throw failure("No such resource instance", detail);
          await context.view.report([warning("No such resource instance", detail)]);
          return 0;
        }
        if (!tainted && !instance.current.tainted)
          throw failure("Resource instance is not tainted", `${name} is not marked for replacement.`);
        state.put({ ...instance, current: { ...instance.current, tainted } });
        await store.save(state);
        const outcome = tainted ? "marked as tainted" : "successfully untainted";
        context.view.say(`Resource instance ${printable(name)} has been ${outcome}.`);
        return 0;
      });
    },
  });

export const taint = settingTaint(
  true,
  'The next plan replaces the object. "apply -replace" does the same in one step.',
);
export const untaint = settingTaint(false, "Use it when an object works although its creation reported a failure.");
