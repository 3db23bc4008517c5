import { formatResourceInstance, parseResourceInstance } from "@terrace/addrs";
import { importObject } from "@terrace/engine";
import { printable } from "@terrace/render/style";
import {
  inputFlags,
  lockFlags,
  parallelismFlags,
  stateFlags,
  stateWritingFlags,
  variableFlags,
} from "../arguments/common-flags.ts";
import { defineCommand } from "../command.ts";
import { withLockedProject } from "../operations/locked-project.ts";
import { Progress } from "../views/progress.ts";

export const importCommand = defineCommand({
  description: "The resource must be declared. An import block does the same, and shows a plan first.",
  flags: { ...variableFlags, ...inputFlags, ...parallelismFlags, ...lockFlags, ...stateFlags, ...stateWritingFlags },
  operands: ["ADDRESS", "ID"],

  async run(context, flags, [text = "", id = ""]) {
    const { view } = context;
    const address = parseResourceInstance(text);
    const purpose = { operation: "OperationTypeImport", mode: "normal" } as const;
    return withLockedProject(context, flags, purpose, async ({ store, state, inputs, environment }) => {
      const progress = new Progress(view);
      const command = { state, inputs, address, id };
      const result = await importObject({ ...environment, onEvent: (event) => progress.show(event) }, command).finally(
        () => progress.end(),
      );
      await view.report(result.diagnostics);
      if (!result.state) return 1;
      await store.save(result.state);
      view.say(
        `\n${view.paint.green("Import successful!")}\n\n${printable(formatResourceInstance(address))} is now in the state.`,
      );
      return 0;
    });
  },
});
