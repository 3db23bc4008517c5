import { hasErrors } from "@terrace/diagnostics";
import { validate as validateConfiguration } from "@terrace/engine";
import { diagnosticToJson } from "@terrace/render/diagnostics";
import { stringifyJson } from "@terrace/values";
import { variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { environmentFor } from "../operations/environment.ts";
import { loadProject } from "../project/configuration.ts";
import { withProviders } from "../project/providers.ts";
import { collectDiagnostics } from "../views/collecting.ts";

export const validate = defineCommand({
  description: "Needs the modules and providers that init installs, but no state, credentials or variable values.",
  flags: {
    json: flag.switch("Print the result as one JSON document."),
    "no-tests": flag.switch("Leave test files out, as Terrace always does."),
    ...variableFlags,
  },

  async run(context, flags) {
    const { view } = context;
    const { diagnostics } = await collectDiagnostics(context, check);
    const valid = !hasErrors(diagnostics);
    if (flags.json) {
      const errors = diagnostics.filter(({ severity }) => severity === "error").length;
      const document = {
        format_version: "1.0",
        valid,
        error_count: errors,
        warning_count: diagnostics.length - errors,
        diagnostics: diagnostics.map((diagnostic) => diagnosticToJson(diagnostic, view.conceals)),
      };
      view.say(stringifyJson(document, "  "));
    } else {
      await view.report(diagnostics);
      const success = `${view.paint.bold(view.paint.green("Success!"))} The configuration is valid`;
      if (valid) view.say(diagnostics.length > 0 ? `\n${success}, with warnings.` : `${success}.`);
    }
    return valid ? 0 : 1;
  },
});

async function check(context: Context): Promise<void> {
  const project = await loadProject(context);
  const found = await withProviders(context, project, ({ pool }) =>
    validateConfiguration(environmentFor(context, project, pool)),
  );
  await context.view.report(found);
}
