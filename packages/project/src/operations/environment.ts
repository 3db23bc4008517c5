import type { ModuleTree } from "@terrace/config";
import type { Environment } from "@terrace/engine";
import type { ProviderPool } from "@terrace/providers";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { commandRunner, SHELL } from "./run-command.ts";

/** What runs a call's provisioners. The signal ends those that are under way. */
export const provisionerRunners = (
  session: Session,
  signal: AbortSignal,
): Pick<Environment, "runCommand" | "runRemote"> => ({
  runCommand: commandRunner(session, signal),
  async runRemote(task, output) {
    const { sshRunner } = await import("@terrace/ssh");
    await sshRunner({ ...session.surroundings, signal })(task, output);
  },
});

/** What the engine needs from a call. */
export const environmentFor = (
  session: Session,
  { tree, workspace }: { readonly tree: ModuleTree; readonly workspace: string },
  providers: ProviderPool,
): Environment => ({
  tree,
  workspace,
  providers,
  host: nodeHost(session),
  parallelism: session.setup.parallelism,
  signal: session.interrupts.signal,
  shell: SHELL,
  ...provisionerRunners(session, session.interrupts.signal),
});
