import type { ResourceInstance } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import type { Host } from "@terrace/functions";
import type { ActionInvocation } from "@terrace/plan";
import type { ProviderPool } from "@terrace/providers";
import type { RemoteTask } from "./remote-task.ts";

/** Something that the engine starts or finishes. An `id` is never a sensitive one. */
export type EngineEvent = { readonly address: ResourceInstance; readonly deposed?: string | undefined } & (
  | {
      readonly kind: "refresh-start" | "refresh-complete" | "import-start" | "import-complete";
      readonly id?: string | undefined;
      /** Of an import by identity, as `name=value,…`. */
      readonly identity?: string | undefined;
    }
  | {
      readonly kind: "apply-start" | "apply-complete" | "apply-errored";
      readonly action: "create" | "read" | "update" | "delete" | "forget";
      readonly id?: string | undefined;
    }
  | {
      readonly kind: "ephemeral-start" | "ephemeral-complete" | "ephemeral-errored";
      readonly action: "open" | "renew" | "close";
    }
  | { readonly kind: "provision-start" | "provision-complete" | "provision-errored"; readonly provisioner: string }
  | { readonly kind: "provision-output"; readonly provisioner: string; readonly line: string }
);

/** The course of one invocation. If its arguments hold a secret, one `message` says so in place of all the provider's. */
export type ActionEvent = { readonly invocation: Pick<ActionInvocation, "address" | "trigger"> } & (
  | { readonly kind: "start" | "complete" }
  | { readonly kind: "progress" | "errored"; readonly message: string }
);

/** What a `local-exec` provisioner asks to run. */
export interface LocalCommand {
  readonly command: string;
  readonly interpreter?: string[] | undefined;
  readonly directory?: string | undefined;
  readonly environment: Map<string, string>;
}

/** All that the engine is handed. It does no input or output of its own. */
export interface Environment {
  readonly tree: ModuleTree;
  /** Close the pool after each operation, so that the next one configures fresh processes. */
  readonly providers: ProviderPool;
  readonly host?: Host | undefined;
  readonly workspace: string;
  /** How many instances are worked on at once. Ten by default. */
  readonly parallelism?: number | undefined;
  /** Once it is aborted nothing more starts, and what is running is waited for. */
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: EngineEvent) => void) | undefined;
  readonly onActionEvent?: ((event: ActionEvent) => void) | undefined;
  /** What `runCommand` uses for a command without an `interpreter`, for showing it. `/bin/sh -c` by default. */
  readonly shell?: readonly string[] | undefined;
  /** Rejects if the command fails. */
  readonly runCommand?: ((command: LocalCommand, output: (line: string) => void) => Promise<void>) | undefined;
  /**
   * Runs `remote-exec` and `file`, as `sshRunner` of `@terrace/ssh` does. Without it, a plan that needs them is refused.
   * It rejects on a failure, with an error whose message holds no value of the task. What may hold a path or a script's
   * words goes in the error's `cause`, as a string, which is shown only if those are not secret.
   */
  readonly runRemote?: ((task: RemoteTask, output: (line: string) => void) => Promise<void>) | undefined;
}
