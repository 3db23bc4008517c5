import { readUntypedCollections } from "@terrace/config";
import { hasErrors } from "@terrace/diagnostics";
import { type Inspection, inspectTree } from "@terrace/engine";
import { diagnosticToJson } from "@terrace/render/diagnostics";
import { type JsonInput, stringifyJson } from "@terrace/values";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { installedModules, withLocalModules } from "../installation/modules.ts";
import { inputsOf, loadProject } from "../project/configuration.ts";
import { nodeHost } from "../project/host.ts";
import { collectDiagnostics } from "../views/collecting.ts";
import { describeInspection } from "../views/inspection.ts";

export const inspect = defineCommand({
  description:
    "Needs no provider, credentials or state, and writes nothing. What a provider would add, such as an id or a\n" +
    "default, is missing. Only modules that are not local need init or get first.",
  flags: { json: flag.switch("Print the result as one JSON document."), ...variableFlags },

  async run(context, flags) {
    const { view } = context;
    const { result, diagnostics } = await collectDiagnostics(context, evaluate);
    const inspection = result ?? { resources: [], locals: [], outputs: [], diagnostics };
    if (flags.json) {
      const described = diagnostics.map((diagnostic) => diagnosticToJson(diagnostic, view.conceals));
      view.say(stringifyJson({ format_version: "1.0", ...inspection, diagnostics: described } as unknown as JsonInput));
    } else {
      if (inspection.resources.length > 0 || !hasErrors(diagnostics))
        for (const part of describeInspection(inspection, view.paint)) view.say(part);
      await view.report(diagnostics);
    }
    return hasErrors(diagnostics) ? 1 : 0;
  },
});

async function evaluate(context: Context): Promise<Inspection> {
  const project = await loadProject(context, withLocalModules(installedModules(context.dataDirectory)));
  const { tree, workspace } = project;
  const inputs = await inputsOf(context, project);
  await context.view.report(readUntypedCollections(tree.module, project.variables.values, inputs));
  const inspection = await inspectTree({ tree, workspace, inputs, host: nodeHost(context) });
  await context.view.report(inspection.diagnostics);
  return inspection;
}
