import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { TERRACE_VERSION } from "../version.ts";

export const lsp = defineCommand({
  description: "An editor starts it, and speaks the Language Server Protocol over standard input and output.",
  flags: { stdio: flag.switch("Change nothing. Many editors pass it.") },

  async run({ surroundings: { environment } }) {
    const { serve } = await import("@terrace/language-server");
    // The server ends its providers when its input ends.
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, () => process.stdin.destroy());
    return serve({ input: process.stdin, output: process.stdout, environment, version: TERRACE_VERSION });
  },
});
