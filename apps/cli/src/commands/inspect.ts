import { hasErrors } from "@terrace/diagnostics";
import { diagnosticToJson } from "@terrace/render/diagnostics";
import { type JsonInput, stringifyJson } from "@terrace/values";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { describeInspection } from "../views/inspection.ts";
import { withTrace } from "../views/view.ts";

export const inspect = defineCommand({
  description:
    "Needs no provider, credentials or state, and writes nothing. What a provider would add, such as an id or a\n" +
    "default, is missing. Only modules that are not local need init or get first.",
  flags: {
    json: flag.switch("Print the result as one JSON document."),
    state: flag.text("FILE", "Take what only a provider knows from this state file."),
    plan: flag.text("FILE", "Take it from this saved plan."),
    ...variableFlags,
  },

  async run(context, flags) {
    const { view } = context;
    const inspection = await projectOf(context, {}, { keepsWarnings: true }).inspectWith(flags);
    const { diagnostics } = inspection;
    if (flags.json) {
      const described = diagnostics.map((diagnostic) => diagnosticToJson(withTrace(diagnostic)));
      view.say(stringifyJson({ format_version: "1.0", ...inspection, diagnostics: described } as unknown as JsonInput));
    } else {
      if (inspection.resources.length > 0 || !hasErrors(diagnostics))
        for (const part of describeInspection(inspection, view.paint)) view.say(part);
      view.report(diagnostics);
    }
    return hasErrors(diagnostics) ? 1 : 0;
  },
});
