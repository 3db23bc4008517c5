import type { ActionInstance, ProviderConfig, Resource, ResourceInstance, Target } from "@terrace/addrs";
import type { TriggerEvent } from "@terrace/config";
import type { CheckResult, State } from "@terrace/state";
import type { Path, Value } from "@terrace/values";

/** What a plan does with an instance. */
export type Action =
  "no-op" | "create" | "read" | "update" | "delete" | "delete-then-create" | "create-then-delete" | "forget";

/** Why an action was chosen, where the values do not say. The names are those of `action_reason` in a plan's JSON. */
export type Reason =
  | "replace_because_tainted"
  | "replace_by_request"
  | "replace_by_triggers"
  | "replace_because_cannot_update"
  | "delete_because_no_resource_config"
  | "delete_because_no_module"
  | "delete_because_wrong_repetition"
  | "delete_because_count_index"
  | "delete_because_each_key"
  | "delete_because_no_move_target"
  | "delete_because_enabled_false"
  | "read_because_config_unknown"
  | "read_because_dependency_pending"
  | "read_because_check_nested";

/** What is to happen to one object. */
export interface ResourceChange {
  readonly address: ResourceInstance;
  /** Only if the object moved. */
  readonly previousAddress?: ResourceInstance | undefined;
  readonly deposed?: string | undefined;
  readonly provider: ProviderConfig;
  readonly action: Action;
  readonly reason?: Reason | undefined;
  /** Marked, as `after` is: also where only the schema says that an attribute is sensitive. */
  readonly before: Value;
  readonly after: Value;
  readonly replacePaths: readonly Path[];
  /** The provider's own data, in base64. */
  readonly private?: string | undefined;
  readonly beforeIdentity?: Value | undefined;
  readonly afterIdentity?: Value | undefined;
  readonly importing?: { readonly id?: string | undefined; readonly identity?: Value | undefined } | undefined;
  readonly generatedConfig?: string | undefined;
  readonly createBeforeDestroy: boolean;
  /** The dependent block that forced `create_before_destroy`. */
  readonly forcedBy?: string | undefined;
  /** The trigger of a replacement, or the dependency that delays a read. */
  readonly causedBy?: string | undefined;
  /**
   * Under `-target`, for a deletion or replacement that no target names: the block or instance that brings it into the
   * plan. In a destroy, and for a deposed object, this one depends on that. Otherwise that one needs this.
   */
  readonly reachedFrom?: string | undefined;
}

/** What is to happen to an output of the root module. The values carry no marks. */
export interface OutputChange {
  readonly name: string;
  readonly action: "no-op" | "create" | "update" | "delete";
  readonly before: Value;
  readonly after: Value;
  readonly sensitive: boolean;
  readonly wasSensitive: boolean;
}

/** A change that is put off until a later plan. */
export interface DeferredChange {
  /** `[*]` stands for a key that is not yet known, here and in `module`. */
  readonly address: string;
  readonly module: string;
  readonly resource: Resource;
  readonly provider: ProviderConfig;
  readonly reason: "instance_count_unknown" | "provider_config_unknown" | "deferred_prereq";
  readonly waitsFor: string;
  readonly action: Action;
  readonly before: Value;
  readonly after: Value;
}

/** One call of an action. */
export interface ActionInvocation {
  readonly address: ActionInstance;
  readonly provider: ProviderConfig;
  /** Marked, and null where it is write-only. What is unknown is worked out in the apply. */
  readonly config: Value;
  /** The change that it goes with. Absent if it was asked for by its address. */
  readonly trigger?:
    | {
        readonly resource: ResourceInstance;
        readonly event: TriggerEvent;
        /** Which of the resource's `action_trigger` blocks names it, and where in its list. Both count from 0. */
        readonly block: number;
        readonly position: number;
      }
    | undefined;
}

/** All that an apply will do, and the facts on which that was decided. */
export interface Plan {
  readonly mode: "normal" | "destroy" | "refresh-only";
  readonly timestamp: Date;
  /** As they were given, without the ephemeral ones. */
  readonly variables: ReadonlyMap<string, Value>;
  /** The ephemeral variables that were given, which the apply needs again. */
  readonly ephemeralVariables: readonly string[];
  readonly targets: readonly Target[];
  readonly excludes: readonly Target[];
  readonly replace: readonly ResourceInstance[];
  /** In order of address. Has those that do nothing, but no data source that was already read. */
  readonly changes: readonly ResourceChange[];
  /** What changed outside, as found by the refresh. */
  readonly drift: readonly ResourceChange[];
  readonly outputs: readonly OutputChange[];
  readonly deferred: readonly DeferredChange[];
  /** In the order of their changes, and for each change in the order in which they run. Absent if there are none. */
  readonly invocations?: readonly ActionInvocation[] | undefined;
  /** The action that was asked for. Such a plan has its invocations, and changes no resource or output. */
  readonly invoke?: ActionInstance | undefined;
  readonly checks: readonly CheckResult[];
  /** The attributes that the changes depend on, which tell relevant drift from noise. */
  readonly relevantAttributes: readonly { readonly resource: string; readonly path: Path }[];
  /** After moves, imports, the refresh and data reads. Has the stored state's lineage and serial. */
  readonly priorState: State;
  /** Of the files that functions read. */
  readonly fileHashes: ReadonlyMap<string, string>;
  readonly errored: boolean;
  readonly complete: boolean;
  readonly applyable: boolean;
}
