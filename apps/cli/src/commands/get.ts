import { testDirectoryFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { drawDownloads } from "../views/downloads.ts";

export const get = defineCommand({
  description: "This is the first part of init, and touches neither providers nor the backend.",
  flags: {
    update: flag.switch("Install modules again, although those installed still fit."),
    ...testDirectoryFlags,
    ...variableFlags,
  },

  async run(context, flags) {
    await projectOf(context, {}, { onEvent: drawDownloads(context.view) }).installModules(
      flags.update,
      flags["test-directory"] || undefined,
    );
    return 0;
  },
});
