import type { State } from "@terrace/state";
import type { ProjectEvent } from "./events.ts";
import type { ProjectPlan } from "./results.ts";

/** What a call may need to know from a person. */
export type Question =
  /** A required variable has no value. The answer is read as the text of `-var` is. */
  | {
      readonly kind: "variable";
      readonly name: string;
      readonly description: string | undefined;
      /** It is sensitive or ephemeral, so the answer should not be shown. */
      readonly secret: boolean;
    }
  /** Whether `init` should copy a state to a new backend. The answer is "yes" or "no". */
  | { readonly kind: "copy_state"; readonly workspace: string; readonly overwrites: boolean; readonly message: string };

/** What every call takes. These work beside those that the project was opened with. */
export interface CallOptions {
  /**
   * An abort starts nothing more, asks providers to stop and ends provisioners' commands. Once what was under way is in the
   * state and the lock is released, the call rejects. A call that had nothing left to start may still succeed.
   */
  readonly signal?: AbortSignal | undefined;
  /** Called at once, and not waited for. If it throws or rejects, the work goes on, and the call gets a warning. */
  readonly onEvent?: ((event: ProjectEvent) => unknown) | undefined;
}

/** What holds for all of a project's calls. Relative paths start at `directory`. */
export interface ProjectOptions extends CallOptions {
  /** The root module's folder, which must exist. */
  readonly directory: string;
  /**
   * Takes the place of `process.env`, and is copied. `TF_VAR_name` and the other settings are read from it, and providers and
   * provisioners get it and nothing else, so most need a `PATH` and a `HOME` in it.
   */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /**
   * Plain data for the root module's variables, which is copied. It wins over the environment and all files. `undefined` gives
   * no value, `null` is a value, and `UNKNOWN` is refused. A name that is not declared fails the calls that read variables.
   */
  readonly variables?: Readonly<Record<string, unknown>> | undefined;
  /** Read by each call, in order, after `terraform.tfvars` and `*.auto.tfvars`. */
  readonly variableFiles?: readonly string[] | undefined;
  /** Wins over `TF_WORKSPACE` and the folder's selected workspace, which it leaves as it is. */
  readonly workspace?: string | undefined;
  /** How many objects one call works on at once. 10 by default. */
  readonly parallelism?: number | undefined;
  /** Gives undefined if there is no answer. Without an answer, or without this, the call fails and says what is missing. */
  readonly ask?: ((question: Question) => string | undefined | Promise<string | undefined>) | undefined;
}

/** What a call takes that locks the state. */
export interface LockingOptions extends CallOptions {
  /** False takes no lock, which is unsafe if another run may use the state. */
  readonly lock?: boolean | undefined;
  /** How long to wait for a lock that another call or process holds. By default the call fails at once. */
  readonly lockTimeoutMs?: number | undefined;
}

/** Where a call looks for test files, besides the root module's folder. */
export interface TestDirectoryOptions extends CallOptions {
  /** A folder inside the project's. "tests" by default. */
  readonly testDirectory?: string | undefined;
}

/** What `validate` checks. */
export interface ValidateOptions extends TestDirectoryOptions {
  /** False leaves out the test files and their helper modules. */
  readonly tests?: boolean | undefined;
  /** Also checks the query files. */
  readonly query?: boolean | undefined;
}

/** What `init` installs, and how it sets up the backend. */
export interface InitOptions extends LockingOptions, TestDirectoryOptions {
  /** Plain data that is added to the backend block's settings, and remembered. It wins over `backendConfigFiles`. */
  readonly backendConfig?: Readonly<Record<string, unknown>> | undefined;
  readonly backendConfigFiles?: readonly string[] | undefined;
  /**
   * What to do if the backend is no longer the one that was set up: copy each state that `ask` agrees to, copy all without
   * asking, or leave them behind. Without this, `init` fails. For a folder's first backend, the default is "migrate".
   * "reconfigure" takes the backend for the first, so it asks about a state that is in the folder itself.
   * "reconfigure-force-copy" copies that one without asking.
   */
  readonly backendChange?: "migrate" | "force-copy" | "reconfigure" | "reconfigure-force-copy" | undefined;
  /** False leaves the backend as it was set up before. */
  readonly backend?: boolean | undefined;
  /** False installs no modules, and uses those installed before. */
  readonly modules?: boolean | undefined;
  /** The source of a module to copy into the folder first. The folder must be empty. */
  readonly fromModule?: string | undefined;
  /** Chooses the newest allowed versions, whatever is locked or installed. */
  readonly upgrade?: boolean | undefined;
  /** Checks the dependency lock file, and never changes it. It does not go with `upgrade`. */
  readonly readonlyLockFile?: boolean | undefined;
  /** The only folders in which to look for providers. */
  readonly pluginDirectories?: readonly string[] | undefined;
}

/** Which part of the configuration a call works on. The two do not go together. */
export interface FilterOptions extends LockingOptions {
  /**
   * Only these resources and modules, and what they need. An empty list is refused, and in a destroy so is `undefined`: either
   * would mean everything. Leave the option out for that.
   */
  readonly targets?: readonly string[] | undefined;
  /** All but these resources and modules, and what needs them. */
  readonly excludes?: readonly string[] | undefined;
}

/** What to plan. Options that contradict each other are refused. */
export interface PlanningOptions extends FilterOptions {
  readonly mode?: "normal" | "destroy" | "refresh-only" | undefined;
  /** False trusts the state, and does not read the objects first. */
  readonly refresh?: boolean | undefined;
  /** Instances to replace, even if they have not changed. */
  readonly replace?: readonly string[] | undefined;
  /** An action, or one instance of it, to invoke. The plan then changes no resource. */
  readonly invoke?: string | undefined;
  /** Puts off what has an unknown `count`, `for_each` or provider setting, instead of failing. */
  readonly allowDeferral?: boolean | undefined;
}

/** What to plan, and which files to write. Both are written after a failure too, if there is a partial plan. */
export interface PlanOptions extends PlanningOptions {
  /** A file for what `save` gives, which only its owner can read. */
  readonly out?: string | undefined;
  /** A new file, for the resource blocks of the imports that have none. */
  readonly generateConfigOut?: string | undefined;
}

/** What a query makes of the objects that it finds. */
export interface QueryOptions extends CallOptions {
  /** Gives each a `resource` and an `import` block. */
  readonly generateConfig?: boolean | undefined;
  /** A new file for those blocks. It is not made if the query fails or finds nothing. */
  readonly generateConfigOut?: string | undefined;
}

/** What both programs are to plan. */
export interface CompareOptions extends Omit<PlanningOptions, "allowDeferral" | "lock" | "lockTimeoutMs"> {
  /** A name on the `PATH`, or a path. By default `terraform`, or failing that `tofu`. */
  readonly program?: string | undefined;
}

/** Either a `plan` to carry out, or what to plan first. */
export interface ApplyOptions extends PlanningOptions {
  /** A plan, or the bytes of its `save`. Of the planning options, it goes only with its own `mode`. `undefined` is refused. */
  readonly plan?: ProjectPlan | Uint8Array | undefined;
  /**
   * Asked before each plan that would change something is carried out, while the lock is held. Any answer but `true`, or a
   * throw, makes the call reject with that plan unapplied. Without this, every plan goes ahead.
   */
  readonly approve?: ((plan: ProjectPlan) => boolean | Promise<boolean>) | undefined;
}

/** As for an apply whose `mode` is "destroy". */
export type DestroyOptions = Omit<ApplyOptions, "mode" | "replace" | "invoke">;

/** Either a `plan` to explain, or what to plan first. */
export interface ExplainOptions extends PlanningOptions {
  readonly plan?: ProjectPlan | Uint8Array | undefined;
}

/** What `inspect` may read besides the configuration, and how it ends after an error. */
export interface InspectOptions extends CallOptions {
  /** Resolves all the same, with what could be evaluated and the errors among the diagnostics. */
  readonly partial?: boolean | undefined;
  /** A state or its text, which gives the attributes that only a provider knows. */
  readonly state?: State | string | undefined;
  /** As `state`, with the objects as a plan would leave them. It also gives the variables that have no other value. */
  readonly plan?: ProjectPlan | Uint8Array | undefined;
}

/** What a console's expressions see. */
export interface ConsoleOptions extends CallOptions {
  /** Makes a plan first, and sees the resources as it would leave them. */
  readonly plan?: boolean | undefined;
}

/** What a call takes that edits the state. */
export interface EditOptions extends LockingOptions {
  /** Gives the result, and stores nothing. */
  readonly dryRun?: boolean | undefined;
}

/** What `taint` and `untaint` take. */
export interface TaintOptions extends LockingOptions {
  /** An instance that the state lacks is a warning, not an error. */
  readonly allowMissing?: boolean | undefined;
}

/** What a call takes that could lose track of objects. */
export interface ForceOptions extends LockingOptions {
  /** Goes ahead even so. */
  readonly force?: boolean | undefined;
}

/** What `replaceProvider` takes. */
export interface ReplaceProviderOptions extends LockingOptions {
  /** Asked under the lock, if any resource would change. Any answer but `true` makes the call reject with nothing stored. */
  readonly approve?: ((change: ProviderChange) => boolean | Promise<boolean>) | undefined;
}

/** The resources that go from one provider to another, both by their full addresses. */
export interface ProviderChange {
  readonly from: string;
  readonly to: string;
  readonly resources: readonly string[];
}
