import { diagnosticToJson } from "@terrace/render/diagnostics";
import { stringifyJson } from "@terrace/values";
import { testDirectoryFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { withTrace } from "../views/view.ts";

export const validate = defineCommand({
  description: "Needs the modules and providers that init installs, but no state, credentials or variable values.",
  flags: {
    json: flag.switch("Print the result as one JSON document."),
    "no-tests": flag.switch("Leave out the test files and their helper modules."),
    query: flag.switch("Also check the .tfquery.hcl files."),
    ...testDirectoryFlags,
    ...variableFlags,
  },
  operands: ["[DIR]"],

  async run(context, flags, [rootDirectory]) {
    const { view } = context;
    const { valid, diagnostics } = await projectOf(context, {}, { keepsWarnings: true, rootDirectory }).validate({
      query: flags.query,
      tests: !flags["no-tests"],
      testDirectory: flags["test-directory"] || undefined,
    });
    if (flags.json) {
      const errors = diagnostics.filter(({ severity }) => severity === "error").length;
      const document = {
        format_version: "1.0",
        valid,
        error_count: errors,
        warning_count: diagnostics.length - errors,
        diagnostics: diagnostics.map((diagnostic) => diagnosticToJson(withTrace(diagnostic))),
      };
      view.say(stringifyJson(document, "  "));
    } else {
      view.report(diagnostics);
      const success = `${view.paint.bold(view.paint.green("Success!"))} The configuration is valid`;
      if (valid) view.say(diagnostics.length > 0 ? `\n${success}, with warnings.` : `${success}.`);
    }
    return valid ? 0 : 1;
  },
});
