import type { LiveInspection } from "@terrace/engine";
import type { CauseSummary, Explanation } from "@terrace/plan";
import type { State } from "@terrace/state";
import type {
  ApplyOptions,
  CallOptions,
  CompareOptions,
  ConsoleOptions,
  DestroyOptions,
  EditOptions,
  ExplainOptions,
  FilterOptions,
  ForceOptions,
  InitOptions,
  InspectOptions,
  LockingOptions,
  PlanOptions,
  ProviderChange,
  QueryOptions,
  ReplaceProviderOptions,
  TaintOptions,
  ValidateOptions,
} from "./options.ts";
import type {
  ApplyResult,
  Comparison,
  InitResult,
  Outcome,
  Outputs,
  ProjectConsole,
  ProjectPlan,
  QueryResult,
} from "./results.ts";
import type { TestOptions, TestResult } from "./testing/model.ts";

/**
 * A folder of configuration, with its state. It holds nothing open: each call reads the files afresh, and one that plans or
 * changes anything takes the state's lock, against other calls as against other processes.
 *
 * A call that fails rejects with a `DiagnosticError`, whose diagnostics end with the warnings from before the failure. By then
 * the state is saved, the providers have ended and the lock is released. An unknown option, or one of the wrong type, is such
 * a failure, before anything is done. Addresses are written as on the command line.
 */
export interface Project {
  /** Installs modules and providers, and sets up the backend. It is safe to call again. */
  init(options?: InitOptions): Promise<InitResult>;
  /** Needs no state, credentials or variables' values. It resolves whatever is wrong with the folder, with the errors. */
  validate(options?: ValidateOptions): Promise<{ valid: boolean } & Outcome>;
  /**
   * Runs the test files, and destroys what they made. It never opens the backend. It rejects if the tests cannot start, or
   * after an abort, which skips the remaining runs and still cleans up.
   */
  test(options?: TestOptions): Promise<TestResult>;
  /** Works out what it would take to match the configuration. No object changes. */
  plan(options?: PlanOptions): Promise<{ plan: ProjectPlan } & Outcome>;
  /**
   * Plans with Terrace and then with Terraform or OpenTofu, and gives the differences. It takes no lock and writes nothing
   * in the folder or the backend. It is a difference if only one of them can plan, and a failure if neither can.
   */
  compare(options?: CompareOptions): Promise<{ comparison: Comparison } & Outcome>;
  /** Searches for existing objects with the `list` blocks of the `.tfquery.hcl` files. It takes no lock, and changes no state. */
  query(options?: QueryOptions): Promise<QueryResult>;
  /**
   * Carries out a plan, which is refused if the state, the workspace or the locked providers have changed since it was made.
   * Without one it plans first, and goes on in rounds while changes are deferred, all under one lock.
   *
   * If the backend refuses the new state, that is put in `errored.tfstate`. If this fails too, its text is the error's
   * `unsavedState`, which is not enumerable, as it holds secrets.
   */
  apply(options?: ApplyOptions): Promise<ApplyResult>;
  /** An `apply` that destroys every object in the state, or the `targets` and what depends on them. */
  destroy(options?: DestroyOptions): Promise<ApplyResult>;
  /** Brings the state up to date with the objects, and changes none of them. */
  refresh(options?: FilterOptions): Promise<ApplyResult>;
  /** Brings an existing object under a declared resource instance, and gives that address in its usual spelling. */
  import(address: string, id: string, options?: LockingOptions): Promise<{ address: string } & Outcome>;
  /** As the last apply stored them. There are none before the first. It takes no lock. */
  outputs(options?: CallOptions): Promise<{ outputs: Outputs } & Outcome>;
  /** Evaluates the configuration with no provider. A variable without a value is unknown. Local modules need no `init`. */
  inspect(options?: InspectOptions): Promise<LiveInspection>;
  /** Says why a value is unknown, or why an instance changes. The explanation holds no value. */
  explain(address: string, options?: ExplainOptions): Promise<{ explanation: Explanation } & Outcome>;
  /** Groups every replacement and deletion of a plan under its first cause. */
  explainPlan(options?: ExplainOptions): Promise<{ summary: CauseSummary } & Outcome>;
  /** Opens a console. It takes no lock, and changes nothing. */
  console(options?: ConsoleOptions): Promise<ProjectConsole>;
  readonly state: ProjectState;
  readonly workspaces: ProjectWorkspaces;
}

/** The current workspace's state. No real object changes. The calls fail as those of `Project` do. */
export interface ProjectState {
  /** A copy, secrets included, with what a journal adds to it. It is empty unless it `exists`. It takes no lock. */
  read(options?: CallOptions): Promise<{ state: State; exists: boolean } & Outcome>;
  /**
   * The instances' addresses, or only those `within` some resources and modules, or with an `id`. It rejects if there is no
   * state, or nothing at one of those addresses. An empty `within` is refused.
   */
  list(
    options?: CallOptions & { readonly within?: readonly string[] | undefined; readonly id?: string | undefined },
  ): Promise<{ addresses: string[] } & Outcome>;
  /** Gives a module, a resource or an instance an address that is free, and gives both in their usual spelling. */
  move(from: string, to: string, options?: EditOptions): Promise<{ from: string; to: string } & Outcome>;
  /** Forgets the instances at these addresses. One that matches nothing is a warning, and an error if all are so. */
  remove(addresses: readonly string[], options?: EditOptions): Promise<{ removed: string[] } & Outcome>;
  /** Stores a state, or the text of one. Without `force` it refuses an older one, or one of another lineage. */
  push(state: State | string, options?: ForceOptions): Promise<Outcome>;
  /** Gives one provider's resources to another. Both are source addresses, such as `hashicorp/aws`. */
  replaceProvider(from: string, to: string, options?: ReplaceProviderOptions): Promise<ProviderChange & Outcome>;
  /** Marks an instance's object for replacement. `found` is false only with `allowMissing`. */
  taint(address: string, options?: TaintOptions): Promise<{ address: string; found: boolean } & Outcome>;
  /** Takes that mark back, and rejects if it is not there. */
  untaint(address: string, options?: TaintOptions): Promise<{ address: string; found: boolean } & Outcome>;
  /** Releases a lock that a run left behind on a server. Make sure that its holder has ended. */
  forceUnlock(
    id: string,
    options?: CallOptions & { readonly approve?: (() => boolean | Promise<boolean>) | undefined },
  ): Promise<Outcome>;
}

/**
 * The states that one configuration has. The selection is kept in the folder, so it holds for the command and for other
 * projects there too. Choosing another workspace than the `workspace` option or `TF_WORKSPACE` names is refused.
 */
export interface ProjectWorkspaces {
  /** The one that the other calls use. It needs no backend. */
  current(options?: CallOptions): Promise<{ name: string } & Outcome>;
  /** "default" first, then the others by name. */
  list(options?: CallOptions): Promise<{ names: string[]; current: string } & Outcome>;
  /** Rejects if there is no such workspace, unless it may `create` one. */
  select(
    name: string,
    options?: CallOptions & { readonly create?: boolean | undefined },
  ): Promise<{ created: boolean } & Outcome>;
  /** Makes a workspace, empty or with a copy of a `state`, and selects it. Rejects if it exists. */
  create(name: string, options?: LockingOptions & { readonly state?: State | string | undefined }): Promise<Outcome>;
  /** Refuses the default and the current workspace, and without `force` one whose state still has objects. */
  delete(name: string, options?: ForceOptions): Promise<Outcome>;
}
