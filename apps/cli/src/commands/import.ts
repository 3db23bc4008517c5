import { formatResourceInstance, parseResourceInstance } from "@terrace/addrs";
import { importObject } from "@terrace/engine";
import { printable } from "@terrace/render/style";
import {
  inputFlags,
  lockFlags,
  parallelismFlags,
  stateFlags,
  statePathsOf,
  stateWritingFlags,
  variableFlags,
} from "../arguments/common-flags.ts";
import { defineCommand } from "../command.ts";
import { environmentFor } from "../operations/environment.ts";
import { planInputs } from "../operations/plan.ts";
import { chosenBackend, openBackend } from "../project/backend.ts";
import { loadProject } from "../project/configuration.ts";
import { withProviders } from "../project/providers.ts";
import { readState, withLock } from "../project/state.ts";
import { Progress } from "../views/progress.ts";

export const importCommand = defineCommand({
  description: "The resource must be declared. An import block does the same, and shows a plan first.",
  flags: { ...variableFlags, ...inputFlags, ...parallelismFlags, ...lockFlags, ...stateFlags, ...stateWritingFlags },
  operands: ["ADDRESS", "ID"],

  async run(context, flags, [text = "", id = ""]) {
    const { view } = context;
    const address = parseResourceInstance(text);
    const project = await loadProject(context);
    const store = (await openBackend(chosenBackend(context, project), statePathsOf(flags))).store(project.workspace);
    const inputs = await planInputs(context, project, "normal");

    return withLock(context, store, flags, "OperationTypeImport", async () => {
      const { state } = await readState(context, store);
      return withProviders(context, { tree: project.tree, state }, async ({ pool }) => {
        const progress = new Progress(view);
        const environment = { ...environmentFor(context, project, pool), parallelism: flags.parallelism };
        const command = { state, inputs, address, id };
        const result = await importObject(
          { ...environment, onEvent: (event) => progress.show(event) },
          command,
        ).finally(() => progress.end());
        await view.report(result.diagnostics);
        if (!result.state) return 1;
        await store.save(result.state);
        view.say(
          `\n${view.paint.green("Import successful!")}\n\n${printable(formatResourceInstance(address))} is now in the state.`,
        );
        return 0;
      });
    });
  },
});
