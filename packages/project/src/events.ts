import type { ResourceInstance } from "@terrace/addrs";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Data } from "@terrace/engine";
import type { Action, ActionInvocation, ChangeCounts } from "@terrace/plan";
import type { FoundResource } from "./results.ts";
import type { TestEvent } from "./testing/model.ts";

/** Work on one object starts or ends. An `id` is never a sensitive one, nor is a provisioner's `output`. */
export type ResourceEvent = {
  /** Such as `module.app.aws_instance.web[0]`. */
  readonly address: string;
  /** The same address, in its parts. */
  readonly resource: ResourceInstance;
  /** The key of a deposed object. Undefined for the instance's current one. */
  readonly deposed?: string | undefined;
} & (
  | {
      readonly type: "refresh_start" | "refresh_complete" | "import_start" | "import_complete";
      readonly id?: string | undefined;
      /** Of an import by identity, as `name=value,…`. A plan prepares an import, and its apply tells of it again. */
      readonly identity?: string | undefined;
    }
  | {
      readonly type: "apply_start" | "apply_complete" | "apply_errored";
      /** A replacement is a `delete` and a `create`. */
      readonly action: "create" | "read" | "update" | "delete" | "forget";
      readonly id?: string | undefined;
    }
  | {
      readonly type: "ephemeral_op_start" | "ephemeral_op_complete" | "ephemeral_op_errored";
      readonly action: "open" | "renew" | "close";
    }
  | { readonly type: "provision_start" | "provision_complete" | "provision_errored"; readonly provisioner: string }
  | { readonly type: "provision_progress"; readonly provisioner: string; readonly output: string }
);

/** An action is invoked. If its arguments hold a secret, one `message` says so in place of all the provider's. */
export type ActionEvent = {
  /** Such as `module.app.action.aws_lambda_invoke.migrate[0]`. */
  readonly address: string;
  /** The same address in its parts, and the change that triggers it. It has no trigger under `invoke`. */
  readonly invocation: Pick<ActionInvocation, "address" | "trigger">;
} & (
  | { readonly type: "action_start" | "action_complete" }
  | { readonly type: "action_progress" | "action_errored"; readonly message: string }
);

/** The course of one instance of a `list` block. What is sensitive is left out. */
export type QueryEvent = { readonly address: string; readonly resourceType: string } & (
  | { readonly type: "list_start"; readonly config: Data | undefined }
  | { readonly type: "list_resource_found"; readonly found: FoundResource }
  | { readonly type: "list_complete"; readonly total: number }
);

/** The course of a plan, an apply or an import. Each `phase_start` has its `phase_end`, also after a failure. */
export type RunEvent =
  | {
      readonly type: "phase_start";
      readonly phase: "plan" | "apply" | "import";
      /** From 1. An apply has more rounds only while changes are deferred. */
      readonly round: number;
      /** How many `refresh_start` events a plan will send, or `apply_start` events an apply. 0 if that is not known. */
      readonly expected: number;
    }
  | { readonly type: "phase_end"; readonly phase: "plan" | "apply" | "import" }
  /** Once a plan is made, for each of its `changes`. */
  | { readonly type: "planned_change"; readonly address: string; readonly action: Action }
  /** After a plan's changes, and with the total of all rounds once an apply has succeeded. */
  | {
      readonly type: "change_summary";
      readonly operation: "plan" | "apply" | "destroy";
      readonly counts: ChangeCounts;
    };

/** The course of `init`. A `message` says the same for a person. No source in one has its credentials. */
export type InstallEvent =
  | { readonly type: "init_step"; readonly step: "modules" | "backend" | "providers" }
  | { readonly type: "module_download"; readonly module: string; readonly message: string }
  | { readonly type: "module_installed"; readonly module: string; readonly directory: string; readonly message: string }
  | { readonly type: "provider_ready"; readonly provider: string; readonly version: string; readonly message: string }
  /** All downloads together: as each starts and ends, and at most ten times a second in between. */
  | {
      readonly type: "download_progress";
      readonly finished: number;
      readonly running: number;
      /** The bytes so far of those that are running. */
      readonly received: number;
      /** Their size, if every server gave it. */
      readonly total: number | undefined;
      readonly message: string;
    };

/** What a call tells `onEvent`, as plain data. A later release may add types, so pass over those that you don't know. */
export type ProjectEvent =
  | ResourceEvent
  | ActionEvent
  | QueryEvent
  | RunEvent
  | InstallEvent
  | TestEvent
  /** As they arise. They come again beside the result, or in the error. */
  | { readonly type: "warnings"; readonly diagnostics: readonly Diagnostic[] }
  | { readonly type: "log"; readonly message: string }
  /** Only with `TF_LOG` or `TF_LOG_CORE`, and no `TF_LOG_PATH`. One line of Terrace's own log, with its end and no secret. */
  | { readonly type: "core_log"; readonly line: string }
  /**
   * Only with `TF_LOG` or `TF_LOG_PROVIDER`, and no `TF_LOG_PATH`. This is the provider's own text, and may hold secrets.
   * `line` is the same in the log's form, or empty if it is below the level that was asked for.
   */
  | { readonly type: "provider_log"; readonly text: string; readonly line?: string };
