import { error, messageOf } from "@terrace/diagnostics";
import { deepMarks, isMapping, isSequence, type Value, valueAt } from "@terrace/values";
import type { LocalCommand } from "../../environment.ts";
import { flagAt, type Job, type ProvisionerCall, textAt, textOf } from "./job.ts";

function commandOf(config: Value): LocalCommand {
  const [interpreter, environment] = [valueAt(config, ["interpreter"]), valueAt(config, ["environment"])];
  const words = interpreter && isSequence(interpreter) ? interpreter.items.flatMap((item) => textOf(item) ?? []) : [];
  const variables = environment && isMapping(environment) ? [...environment.entries] : [];
  return {
    command: textAt(config, "command") ?? "",
    interpreter: words.length > 0 ? words : undefined,
    directory: textAt(config, "working_dir"),
    environment: new Map(variables.flatMap(([name, value]) => (value.kind === "string" ? [[name, value.value]] : []))),
  };
}

/** Halts if there is no command, or nothing to run it with. */
export function localJob({ provisioner: { range }, config, scope: { run } }: ProvisionerCall): Job {
  const command = commandOf(config);
  const { runCommand, shell = ["/bin/sh", "-c"] } = run.environment;
  if (!runCommand)
    return run.report.halt(
      error("Provisioners are not available", "The engine was given no way to run commands.", range),
    );
  if (command.command === "")
    run.report.halt(error("Invalid local-exec provisioner command", "The command must not be empty.", range));
  const words = [...(command.interpreter ?? shell), command.command].map((word) => JSON.stringify(word));
  return {
    opening: [flagAt(config, "quiet") ? "Executing: Suppressed by quiet=true" : `Executing: [${words.join(" ")}]`],
    async run(output) {
      try {
        await runCommand(command, output);
      } catch (thrown) {
        // A caller's runner may quote the command.
        throw deepMarks(config) ? new Error("The command failed", { cause: messageOf(thrown) }) : thrown;
      }
    },
  };
}
