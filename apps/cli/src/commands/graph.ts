import { renderDiagram, renderGraphView } from "@terrace/render";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag, usageError } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";

import { projectOf } from "../project.ts";

export const graph = defineCommand({
  description: "An arrow points from a resource to what it needs. No provider is started and no state is read.",
  flags: {
    format: flag.text("FORMAT", "dot, which is the default, or mermaid."),
    by: flag.text("VIEW", "resource, for the blocks that have instances, or module, for one node for each call."),
    focus: flag.text("ADDRESS", "Only this resource or module, what it uses and what uses it."),
    type: flag.text("TYPE", "plan, plan-refresh-only, plan-destroy or apply. All have the same graph here."),
    plan: flag.text("FILE", "Draw the configuration inside this saved plan."),
    ...variableFlags,
  },

  async run(context, { format = "dot", by, focus, type, plan }) {
    if (type && !/^(plan(-refresh-only|-destroy)?|apply)$/.test(type))
      throw usageError("The flag -type takes plan, plan-refresh-only, plan-destroy or apply.");
    if (format !== "dot" && format !== "mermaid") throw usageError("The flag -format takes dot or mermaid.");
    if (by !== undefined && by !== "resource" && by !== "module")
      throw usageError("The flag -by takes resource or module.");
    const project = projectOf(context);
    if (by) context.view.say(renderGraphView((await project.graphView(by, focus, plan)).view, format));
    else context.view.say(renderDiagram((await project.graph(focus, plan)).blocks, format));
    return 0;
  },
});
