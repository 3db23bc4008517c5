import { statSync } from "node:fs";
import { posix } from "node:path";
import type { ModuleLoader } from "@terrace/config";
import { type Diagnostic, DiagnosticError, error, hasErrors } from "@terrace/diagnostics";
import { type Inspection, inspectTree } from "@terrace/engine";
import { diagnosticToJson } from "@terrace/render/diagnostics";
import { type JsonInput, stringifyJson } from "@terrace/values";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { diagnosticsOf } from "../failure.ts";
import { installedModules } from "../installation/modules.ts";
import { inputsOf, loadProject } from "../project/configuration.ts";
import { nodeHost } from "../project/host.ts";
import { readUntypedCollections } from "../project/untyped-collections.ts";
import { describeInspection } from "../views/inspection.ts";

export const inspect = defineCommand({
  description:
    "Needs no provider, credentials or state, and writes nothing. What a provider would add, such as an id or a\n" +
    "default, is missing. Only modules that are not local need init or get first.",
  flags: { json: flag.switch("Print the result as one JSON document."), ...variableFlags },

  async run(context, flags) {
    const { view } = context;
    const diagnostics: Diagnostic[] = [];
    const collect = async (found: readonly Diagnostic[]): Promise<void> => {
      for (const diagnostic of found) diagnostics.push(diagnostic);
    };
    const collector = { ...view, report: collect };
    const inspection = await evaluate({ ...context, view: collector }).catch(
      (thrown): Inspection => ({ resources: [], locals: [], outputs: [], diagnostics: diagnosticsOf(thrown) }),
    );
    await collect(inspection.diagnostics);
    view.conceals = collector.conceals;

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
  await context.view.report(readUntypedCollections(project, inputs));
  return inspectTree({ tree, workspace, inputs, host: nodeHost(context) });
}

const withLocalModules = (installed: ModuleLoader): ModuleLoader => ({
  ...installed,
  async locate(request) {
    if (request.source.kind !== "local") return installed.locate(request);
    const directory = posix.join(request.parentDirectory, request.source.path).replace(/(.)\/$/, "$1");
    if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return { directory };
    throw new DiagnosticError(
      error("Unreadable module directory", `There is no directory ${directory}.`, request.range),
    );
  },
});
