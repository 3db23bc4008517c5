import type { ProjectEvent } from "@terrace/project";
import { queryEvent, renderFound } from "@terrace/render/internal";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";

export const query = defineCommand({
  description: "Runs the list blocks of the .tfquery.hcl files. No object and no state is changed.",
  streamsJson: true,
  flags: {
    "generate-config-out": flag.text("FILE", "Write a new file with a resource and an import block for each result."),
    json: flag.switch("Print a stream of JSON events, and never ask anything."),
    ...variableFlags,
  },
  async run(context, flags) {
    const { view } = context;
    function onEvent(event: ProjectEvent): void {
      if (view.json && "resourceType" in event) view.say(...queryEvent(event));
    }
    const project = projectOf(context, {}, { onEvent, keepsWarnings: true });
    const { lists, diagnostics } = await project.query({
      generateConfigOut: flags["generate-config-out"] || undefined,
    });
    for (const { address, found } of view.json ? [] : lists)
      if (found.length > 0) view.say(renderFound(address, found));
    view.report(diagnostics);
    return 0;
  },
});
