import { CONNECTION } from "@terrace/config/internal";
import { messageOf } from "@terrace/diagnostics";
import { isSequence, isWhollyKnown, type Value, valueAt } from "@terrace/values";
import type { RemoteConnection, RemoteSource, RemoteTask } from "../../remote-task.ts";
import { describeConnection, isSecretAt, readConnection } from "./connection.ts";
import { type Job, type ProvisionerCall, textAt, textOf } from "./job.ts";

function wordsAt(config: Value, name: string): string[] | undefined {
  const list = valueAt(config, [name]);
  if (!list || !isSequence(list)) return undefined;
  return list.items.map((item, index) => {
    const text = textOf(item);
    if (!text) throw new Error(`Item ${index} of ${name} is null or empty.`);
    return text;
  });
}

function pathAt(config: Value, name: string): RemoteSource {
  const path = textAt(config, name);
  if (!path) throw new Error(`The ${name} must not be empty.`);
  return { path };
}

function scriptsOf(config: Value): RemoteSource[] {
  const inline = wordsAt(config, "inline");
  if (inline?.length === 0) throw new Error("There is no command in inline.");
  if (inline) return [{ text: `${inline.join("\n")}\n` }];
  return wordsAt(config, "scripts")?.map((path) => ({ path })) ?? [pathAt(config, "script")];
}

function taskOf(type: string, config: Value, connection: RemoteConnection): RemoteTask {
  if (type === "remote-exec") return { type, connection, scripts: scriptsOf(config) };
  const [text, destination] = [textAt(config, "content"), textAt(config, "destination")];
  if (!destination) throw new Error("The destination must not be empty.");
  return { type: "file", connection, destination, source: text === undefined ? pathAt(config, "source") : { text } };
}

const failing = (message: string): Job => ({ opening: [], run: () => Promise.reject(new Error(message)) });

/**
 * The job of `remote-exec` or `file`. Only an expression that fails halts here. Settings that cannot work give a job that
 * fails, which `on_failure = continue` passes over, as in Terraform.
 */
export async function remoteJob({ provisioner, config, connection: body, scope }: ProvisionerCall): Promise<Job> {
  const { type, range } = provisioner;
  const { environment, report } = scope.run;
  const { runRemote } = environment;
  if (!runRemote) return failing("The engine was given no way to reach other machines.");
  if (!body) return failing("This provisioner needs a connection block, in itself or in its resource.");
  const value = await scope.run.evaluateBody(body, CONNECTION, scope);
  if (!isWhollyKnown(value)) return failing("Every argument of the connection must be known.");
  const { connection, problems } = readConnection(value, range);
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length > 0) return failing(errors.map(({ detail }) => detail).join(" "));
  report.add(problems);
  // The other machine's own messages, such as a shell's, name the script.
  const hidesScript = type === "remote-exec" && isSecretAt(value, "script_path");
  return {
    opening: type === "remote-exec" ? describeConnection(connection, value) : [],
    async run(output) {
      try {
        await runRemote(taskOf(type, config, connection), (line) =>
          output(hidesScript ? withoutPath(line, connection.scriptPath) : line),
        );
      } catch (thrown) {
        throw hidesScript ? new Error(messageOf(thrown)) : thrown;
      }
    },
  };
}

function withoutPath(line: string, scriptPath: string): string {
  const pattern = scriptPath.replace(/^~\//, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return line.replace(new RegExp(pattern.replaceAll("%RAND%", "\\d+"), "g"), "(sensitive value)");
}
