import { decodePlan, isPlanFile, planToJson, stateToJson } from "@terrace/plan";
import { renderState } from "@terrace/render";
import { decodeState } from "@terrace/state";
import { summaryFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { readNamedFile, treeOfPlan } from "../operations/saved-plan.ts";
import { loadProject } from "../project/configuration.ts";
import { schemasFor } from "../project/providers.ts";
import { currentState } from "../project/state.ts";
import { showPlan } from "../views/results.ts";

export const show = defineCommand({
  flags: {
    json: flag.switch("Print JSON, which has sensitive values in the clear."),
    ...summaryFlags,
    ...variableFlags,
  },
  operands: ["[FILE]"],

  async run(context, flags, [path]) {
    const { view } = context;
    const file = path === undefined ? undefined : { path, bytes: readNamedFile(path) };
    if (file && isPlanFile(file.bytes)) {
      const saved = decodePlan(file.bytes, file.path);
      const tree = await treeOfPlan(context, saved);
      const schemas = await schemasFor(context, tree, saved.plan.priorState);
      if (flags.json) view.say(planToJson(saved.plan, tree, schemas));
      else showPlan(view, saved.plan, schemas);
      return 0;
    }
    if (flags.summary) throw usageError("The flag -summary needs a saved plan, not a state.");
    // As with the other commands on the directory, its configuration must load and match what is installed.
    if (!file) await loadProject(context);
    const { state, exists } = file
      ? { state: decodeState(file.bytes.toString(), file.path), exists: true }
      : await currentState(context);
    const schemas = await schemasFor(context, undefined, state);
    if (flags.json) view.say(stateToJson(state, schemas));
    else if (!exists) view.say("No state.");
    else for (const part of renderState(state, schemas, view.paint)) view.say(part);
    return 0;
  },
});
