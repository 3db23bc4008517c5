import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import type { Provisioner } from "@terrace/config";
import { LOCAL_EXEC } from "@terrace/config/internal";
import { error, messageOf, warning } from "@terrace/diagnostics";
import { deepMarks, EPHEMERAL, isMapping, isSequence, isWhollyKnown, type Value, valueAt } from "@terrace/values";
import type { LocalCommand } from "../environment.ts";
import type { InstanceScope } from "../run/scope.ts";

const text = (value: Value | undefined): string | undefined => (value?.kind === "string" ? value.value : undefined);

function commandOf(config: Value): LocalCommand {
  const [interpreter, environment] = [valueAt(config, ["interpreter"]), valueAt(config, ["environment"])];
  const words = interpreter && isSequence(interpreter) ? interpreter.items.flatMap((item) => text(item) ?? []) : [];
  const variables = environment && isMapping(environment) ? [...environment.entries] : [];
  return {
    command: text(valueAt(config, ["command"])) ?? "",
    interpreter: words.length > 0 ? words : undefined,
    directory: text(valueAt(config, ["working_dir"])),
    environment: new Map(variables.flatMap(([name, value]) => (value.kind === "string" ? [[name, value.value]] : []))),
  };
}

async function execute(provisioner: Provisioner, address: ResourceInstance, scope: InstanceScope): Promise<void> {
  const { run } = scope;
  const { type, body, range, onFailure } = provisioner;
  if (type !== "local-exec") throw new Error(`The plan was not to run the ${type} provisioner.`);
  const config = await run.evaluateBody(body, LOCAL_EXEC, scope);
  const command = commandOf(config);
  const { runCommand } = run.environment;
  if (!runCommand)
    return run.report.halt(
      error("Provisioners are not available", "The engine was given no way to run commands.", range),
    );
  if (!isWhollyKnown(config) || command.command === "") {
    run.report.halt(
      error(
        "Invalid local-exec provisioner command",
        "Every argument must be known, and the command must not be empty.",
        range,
      ),
    );
  }
  const marks = deepMarks(config);
  const hidden = marks
    ? `(output suppressed due to ${marks & EPHEMERAL ? "ephemeral" : "sensitive"} value in config)`
    : undefined;
  const say = (line: string): void => run.emit({ kind: "provision-output", address, provisioner: type, line });
  const quiet = valueAt(config, ["quiet"]);
  const words = [...(command.interpreter ?? run.environment.shell ?? ["/bin/sh", "-c"]), command.command].map((word) =>
    JSON.stringify(word),
  );

  run.emit({ kind: "provision-start", address, provisioner: type });
  say(
    hidden ??
      (quiet?.kind === "bool" && quiet.value
        ? "Executing: Suppressed by quiet=true"
        : `Executing: [${words.join(" ")}]`),
  );
  try {
    await runCommand(command, hidden ? () => {} : say);
    run.emit({ kind: "provision-complete", address, provisioner: type });
  } catch (thrown) {
    run.emit({ kind: "provision-errored", address, provisioner: type });
    const detail = hidden ? `The command failed ${hidden}.` : messageOf(thrown);
    const failure = (onFailure === "fail" ? error : warning)("local-exec provisioner error", detail, range);
    run.report.check([{ ...failure, address: formatResourceInstance(address) }]);
  }
}

/** Runs provisioners in order. Halts at the first failure that is not to be passed over. */
export async function provision(
  provisioners: readonly Provisioner[],
  address: ResourceInstance,
  scope: InstanceScope,
): Promise<void> {
  for (const provisioner of provisioners) await execute(provisioner, address, scope);
}
