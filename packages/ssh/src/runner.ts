import type { RemoteTask } from "@terrace/engine";
import { type Surroundings, type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { Link } from "./link.ts";
import { uploadAs, uploadInto } from "./scp.ts";
import { runScript } from "./scripts.ts";
import { entryOf, scriptOf } from "./sources.ts";

/** The folder is where sources and scripts are, and the environment names the agent and the user's home. */
export interface SshOptions extends SurroundingsOptions {
  /** An abort drops the connection, which ends a command's terminal, and rejects what is under way. */
  readonly signal?: AbortSignal | undefined;
}

type Output = (line: string) => void;

/** A folder's path that stands for what is in it. */
const CONTENTS = process.platform === "win32" ? /(?:[/\\]|(?:^|[/\\])\.)$/ : /(?:\/|(?:^|\/)\.)$/;

async function carryOut(task: RemoteTask, link: Link, surroundings: Surroundings, output: Output): Promise<void> {
  if (task.type === "remote-exec") {
    const scripts = task.scripts.map((source) => scriptOf(source, surroundings));
    // Even with no script, a machine that cannot be reached is a failure.
    await link.open();
    for (const script of scripts) await runScript(link, task.connection, script, output);
    return;
  }
  const { source, destination, connection } = task;
  const entry = entryOf(source, surroundings);
  if (!("entries" in entry)) return uploadAs(link, connection.platform, destination, entry);
  const isContents = "path" in source && CONTENTS.test(source.path);
  await uploadInto(link, connection.platform, destination, isContents ? entry.entries : [entry]);
}

/**
 * Gives the `runRemote` of an engine's environment. Each task has a connection of its own, which is closed however the
 * task ends. A failure rejects with an error whose message holds no value of the task; its `cause` may name paths.
 */
export function sshRunner(options: SshOptions = {}): (task: RemoteTask, output: Output) => Promise<void> {
  const surroundings = surroundingsOf(options);
  return async (task, output) => {
    const announce = () => task.type === "remote-exec" && output("Connected!");
    const link = new Link(task.connection, surroundings, options.signal, announce);
    try {
      await carryOut(task, link, surroundings, output);
    } finally {
      link.close();
    }
  };
}
