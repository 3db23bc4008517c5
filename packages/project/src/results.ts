import type { TriggerEvent } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Data, Mask } from "@terrace/engine";
import type { Action, ChangeCounts, Reason } from "@terrace/plan";
import type { PlainData } from "@terrace/values";

/**
 * What every call gives beside its result: its warnings. In each diagnostic that leaves a project, the source text that may
 * hold a secret is blanked, and one that points to such text is `concealed`.
 */
export interface Outcome {
  readonly diagnostics: readonly Diagnostic[];
}

/** The root module's outputs. A sensitive one is a `Marked`, which shows nothing in a log: its `reveal` gives the value. */
export type Outputs = Readonly<Record<string, PlainData>>;

/** What a plan would do to one object. It is JSON data, with no secret in it. */
export interface PlannedChange {
  readonly address: string;
  /** "no-op" if the object is only moved or imported. */
  readonly action: Action;
  readonly reason: Reason | undefined;
  /** Where the object was, if it is moved. */
  readonly previousAddress: string | undefined;
  /** The key of a deposed object. Undefined for the instance's current one. */
  readonly deposed: string | undefined;
  readonly importing: boolean;
  /** Null if there is no object. What is unknown or sensitive is left out, and is null in a list. */
  readonly before: Data | undefined;
  readonly after: Data | undefined;
  /** The parts of `after` that only the apply will know. */
  readonly unknown: Mask;
  /** The parts that are left out as secret. What is sensitive on one side is left out of both. */
  readonly sensitive: { readonly before: Mask; readonly after: Mask };
}

/** An action that a plan would invoke. It is JSON data, with no secret in it. */
export interface PlannedInvocation {
  readonly address: string;
  /** The instance whose change triggers it, and when. Undefined under `invoke`. */
  readonly trigger: { readonly address: string; readonly event: TriggerEvent } | undefined;
  /** Its arguments, without the parts that the masks name. */
  readonly config: Data | undefined;
  readonly unknown: Mask;
  readonly sensitive: Mask;
}

/** A plan. Logging or cloning it shows no secret, and a clone cannot be applied: use `save` for that. */
export interface ProjectPlan {
  readonly mode: "normal" | "destroy" | "refresh-only";
  readonly workspace: string;
  /** Whether applying it would change anything, if only an output or the state. */
  readonly applyable: boolean;
  /** A replacement counts as one to add and one to remove. */
  readonly counts: ChangeCounts;
  /** Only for the objects that something happens to. */
  readonly changes: readonly PlannedChange[];
  /** In the order of their changes, and for each change in the order in which they run. Absent if there are none. */
  readonly invocations?: readonly PlannedInvocation[];
  /** Only for the root module's outputs that change. */
  readonly outputChanges: readonly { readonly name: string; readonly action: "create" | "update" | "delete" }[];
  /** What has to wait for a later plan. A key that is not known yet is `[*]`. */
  readonly deferred: readonly { readonly address: string; readonly waitsFor: string }[];
  /** The content of a plan file, which the command can apply too. It holds secrets in the clear. */
  save(): Uint8Array;
}

/** What a successful apply did, over all its rounds. */
export interface ApplyResult extends Outcome {
  readonly counts: ChangeCounts;
  readonly outputs: Outputs;
}

/** An existing object that a query found. It is JSON data, with no secret in it. */
export interface FoundResource {
  readonly displayName: string;
  /** The attributes by which it can be imported. */
  readonly identity: Data | undefined;
  readonly identityVersion: number;
  /** Its attributes, with `include_resource` or when a configuration is generated. */
  readonly object: Data | undefined;
  /** Its `resource` and `import` blocks, if they were asked for. */
  readonly generated: { readonly resource: string; readonly import: string } | undefined;
}

/** What each instance of each `list` block found, in the order of the files and keys. */
export interface QueryResult extends Outcome {
  readonly lists: readonly {
    readonly address: string;
    readonly resourceType: string;
    readonly found: readonly FoundResource[];
  }[];
}

/** What `init` found and did. */
export interface InitResult extends Outcome {
  /** The folder has no configuration files, so nothing was set up. */
  readonly empty: boolean;
  /** What became of `.terraform.lock.hcl`. */
  readonly lockFile: "created" | "changed" | "unchanged";
}

/** Evaluates expressions against a configuration and its state as they were when it opened. Close it, to end its providers. */
export interface ProjectConsole {
  /** What arose while the configuration was evaluated. There may be errors, as a console is where one looks into them. */
  readonly diagnostics: readonly Diagnostic[];
  /**
   * Gives the value, with `UNKNOWN` and `Marked` for such parts, and the `text` that the command prints, which has no secret.
   * `type(…)` has only a text. It rejects for a wrong expression, which leaves the console open, and once that is closed.
   */
  evaluate(expression: string): Promise<{ value: PlainData | undefined; text: string } & Outcome>;
  /** The names, attributes and functions that could end a line, and the `word` at its end that they would replace. */
  complete(line: string): Promise<{ candidates: string[]; word: string }>;
  /** May be called again. An abort closes it too. */
  close(): Promise<void>;
}

/** One point on which two plans disagree. It holds no secret. */
export interface PlanDifference {
  /** An instance, an action with its trigger, or `output.NAME`. Empty if only one of the programs could plan. */
  readonly address: string;
  /** "action", "outcome", or a part of the value, such as `after.tags.Name` or `before.size`. */
  readonly path: string;
  /** What each plan has there, as text. A value is JSON, with `(known after apply)` and `(sensitive value)` for such parts. */
  readonly terrace: string;
  readonly other: string;
}

/** Terrace's plan beside another program's. It is JSON data. */
export interface Comparison {
  readonly same: boolean;
  /** From reading the configuration to the finished plan. */
  readonly terrace: { readonly seconds: number };
  /** The time is that of its whole `plan` command. */
  readonly other: { readonly name: "Terraform" | "OpenTofu"; readonly version: string; readonly seconds: number };
  /** In order of address. */
  readonly differences: readonly PlanDifference[];
}
