import type { ModulePath, ModuleSource, ProviderAddress, Resource, Target } from "@terrace/addrs";
import type { Diagnostic, Range, SourceFile } from "@terrace/diagnostics";
import type { TypeConstraint } from "@terrace/evaluator";
import type { Attribute, Block, Body, Expression, ReferenceExpression } from "@terrace/parser";
import type { Value } from "@terrace/values";

// The `range` of a block is its header.

/** A `validation`, `precondition`, `postcondition` or `assert` block. */
export interface Condition {
  readonly condition: Expression;
  readonly message: Expression;
  readonly range: Range;
}

/** What decides how many instances a block has. */
export interface Repetition {
  readonly kind: "count" | "for_each" | "enabled";
  readonly expression: Expression;
}

/** A `variable` block. */
export interface Variable {
  readonly name: string;
  readonly range: Range;
  readonly constraint: TypeConstraint;
  readonly typeDeclared: boolean;
  /** Already converted to the type, and unmarked. Absent if the variable is required. */
  readonly default?: Value | undefined;
  readonly description?: string | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly nullable: boolean;
  readonly const: boolean;
  readonly deprecated?: string | undefined;
  readonly validations: readonly Condition[];
}

/** One argument of a `locals` block. */
export interface Local {
  readonly name: string;
  readonly range: Range;
  readonly expression: Expression;
}

/** An `output` block. */
export interface Output {
  readonly name: string;
  readonly range: Range;
  readonly expression: Expression;
  readonly constraint?: TypeConstraint | undefined;
  readonly description?: string | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly deprecated?: string | undefined;
  readonly dependsOn: readonly ReferenceExpression[];
  readonly preconditions: readonly Condition[];
}

/** `aws`, `aws.east` or `aws.region[key]`, where `name` is local to the module. */
export interface ProviderRef {
  readonly name: string;
  readonly alias?: string | undefined;
  readonly key?: Expression | undefined;
  readonly range: Range;
}

/** A `connection` block: how a provisioner reaches another machine. */
export interface Connection {
  readonly body: Body;
  readonly range: Range;
}

/** A `provisioner` block. Its body is without `when`, `on_failure` and `connection`. */
export interface Provisioner {
  /** As written. Any type loads, also one that the engine cannot run. */
  readonly type: string;
  readonly range: Range;
  readonly body: Body;
  /** Its own block, whose arguments win over those of the resource's. */
  readonly connection?: Connection | undefined;
  readonly when: "create" | "destroy";
  readonly onFailure: "fail" | "continue";
}

/** One entry of `ignore_changes`. */
export interface IgnoredPath {
  readonly steps: readonly { readonly kind: "attribute" | "index"; readonly key: string | number }[];
  readonly range: Range;
}

/** An `action` block: something that a provider can do, which no state records. */
export interface ActionBlock {
  readonly type: string;
  readonly name: string;
  readonly range: Range;
  readonly typeRange: Range;
  /** That of its `config` block. It is empty if there is none. */
  readonly body: Body;
  readonly repetition?: Repetition | undefined;
  /** Implied by the type if it is not written. */
  readonly provider: ProviderRef;
  readonly providerAddress: ProviderAddress;
}

/** A `list` block of a query file: a search for the existing objects of a resource type. */
export interface ListBlock extends ActionBlock {
  readonly limit?: Expression | undefined;
  readonly includeResource?: Expression | undefined;
}

/** When a trigger invokes its actions. A replacement counts as a create. */
export type TriggerEvent = "before_create" | "after_create" | "before_update" | "after_update";

/** An `action_trigger` block. */
export interface ActionTrigger {
  readonly events: readonly TriggerEvent[];
  readonly condition?: Expression | undefined;
  /** Each names a block of the same module, as `action.TYPE.NAME`, and perhaps one instance of it. */
  readonly actions: readonly { readonly block: string; readonly key?: Expression | undefined; readonly range: Range }[];
  readonly range: Range;
}

/** A `resource`, `data` or `ephemeral` block. Its body holds only what the provider's schema describes. */
export interface ResourceBlock extends Resource {
  readonly range: Range;
  readonly typeRange: Range;
  readonly body: Body;
  readonly repetition?: Repetition | undefined;
  /** Implied by the type if it is not written. */
  readonly provider: ProviderRef;
  readonly providerAddress: ProviderAddress;
  readonly dependsOn: readonly ReferenceExpression[];
  readonly preconditions: readonly Condition[];
  readonly postconditions: readonly Condition[];
  readonly createBeforeDestroy: boolean;
  readonly preventDestroy?: Expression | undefined;
  readonly ignoreChanges: "all" | readonly IgnoredPath[];
  readonly replaceTriggeredBy: readonly ReferenceExpression[];
  readonly actionTriggers?: readonly ActionTrigger[] | undefined;
  readonly provisioners: readonly Provisioner[];
  readonly connection?: Connection | undefined;
  /** The name of the check block that holds this data source. */
  readonly check?: string | undefined;
}

/** One entry of a module call's `providers`. */
export interface PassedProvider {
  readonly inChild: ProviderRef;
  readonly inParent: ProviderRef;
}

/** A `module` block. */
export interface ModuleCall {
  readonly name: string;
  readonly range: Range;
  readonly source: Expression;
  readonly version?: Expression | undefined;
  readonly arguments: ReadonlyMap<string, Attribute>;
  readonly repetition?: Repetition | undefined;
  readonly dependsOn: readonly ReferenceExpression[];
  readonly providers?: readonly PassedProvider[] | undefined;
  readonly ignoreNestedDeprecations: boolean;
}

/** A `provider` block. Its body holds only what the provider's schema describes. */
export interface ProviderBlock {
  readonly name: string;
  readonly alias?: string | undefined;
  readonly range: Range;
  readonly body: Body;
  readonly forEach?: Expression | undefined;
  readonly providerAddress: ProviderAddress;
  /** The deprecated `version` argument. */
  readonly version?: { readonly constraints: string; readonly range: Range } | undefined;
}

/** One entry of `required_providers`. */
export interface RequiredProvider {
  readonly name: string;
  readonly address: ProviderAddress;
  readonly constraints?: string | undefined;
  /** The aliases in `configuration_aliases`, without the provider's name. */
  readonly aliases: readonly string[];
  readonly range: Range;
}

/** A `check` block. Its data source is among the module's resources. */
export interface Check {
  readonly name: string;
  readonly range: Range;
  readonly asserts: readonly Condition[];
}

/** A `moved` block. The addresses are relative to its module. */
export interface Moved {
  readonly from: Target;
  readonly to: Target;
  readonly range: Range;
}

/** A `removed` block. The address is relative to its module, and has no instance keys. */
export interface Removed {
  readonly from: Target;
  readonly destroy: boolean;
  readonly provisioners: readonly Provisioner[];
  readonly connection?: Connection | undefined;
  readonly range: Range;
}

/** An `import` block. */
export interface Import {
  /** Its instance keys may be any expression. */
  readonly to: ReferenceExpression;
  /** The block that `to` names, relative to this module. */
  readonly block: { readonly module: ModulePath; readonly resource: Resource };
  readonly id?: Expression | undefined;
  readonly identity?: Expression | undefined;
  readonly forEach?: Expression | undefined;
  readonly provider?: ProviderRef | undefined;
  readonly range: Range;
}

/** What a module's `terraform` blocks say. */
export interface Settings {
  /** By local name. */
  readonly requiredProviders: ReadonlyMap<string, RequiredProvider>;
  /** By local name. */
  readonly providerMeta: ReadonlyMap<string, { readonly body: Body; readonly range: Range }>;
  /**
   * Where the state is kept. A `cloud` block is a backend of the type "cloud", so that whatever opens a state meets it.
   * Any type loads: it is for the caller to refuse one that it cannot open.
   */
  readonly backend?: { readonly type: string; readonly body: Body; readonly range: Range } | undefined;
  /** OpenTofu's `encryption` block, and then those that override it. They are not read here: see `@terrace/encryption`. */
  readonly encryption?: readonly { readonly body: Body; readonly range: Range }[] | undefined;
}

/** All that one directory declares, with its override files applied. */
export interface Module extends Settings {
  readonly files: readonly SourceFile[];
  /** The files' top-level blocks as they are written. A declaration's `range` is the `header` of one of them. */
  readonly blocks?: readonly Block[] | undefined;
  readonly variables: ReadonlyMap<string, Variable>;
  readonly locals: ReadonlyMap<string, Local>;
  readonly outputs: ReadonlyMap<string, Output>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  readonly checks: ReadonlyMap<string, Check>;
  /** By address, such as `aws_vpc.main` or `data.aws_ami.base`. */
  readonly resources: ReadonlyMap<string, ResourceBlock>;
  /** By address, such as `action.aws_lambda_invoke.migrate`. */
  readonly actions?: ReadonlyMap<string, ActionBlock> | undefined;
  /** By address, such as `list.aws_instance.all`. Only a root module that was loaded with its query files has any. */
  readonly lists?: ReadonlyMap<string, ListBlock> | undefined;
  /** By `aws` or `aws.east`. */
  readonly providers: ReadonlyMap<string, ProviderBlock>;
  readonly moved: readonly Moved[];
  readonly removed: readonly Removed[];
  readonly imports: readonly Import[];
}

/** A root variable's value as it was given. What its text means depends on the variable's type. */
export type GivenValue =
  | { readonly origin: "flag" | "environment" | "prompt"; readonly text: string }
  | { readonly origin: "file"; readonly expression: Expression; readonly range: Range }
  | { readonly origin: "value"; readonly value: Value };

/** A module in its place among the calls. Calls of one directory share a `Module`. */
export interface ModuleTree {
  readonly path: ModulePath;
  /** The value of `path.module`. */
  readonly directory: string;
  readonly module: Module;
  readonly parent?: ModuleTree | undefined;
  readonly call?: ModuleCall | undefined;
  readonly source?: ModuleSource | undefined;
  readonly sourceText?: string | undefined;
  readonly version?: string | undefined;
  readonly versionConstraint?: string | undefined;
  /** By the call's name. A call that failed to load is absent. */
  readonly children: ReadonlyMap<string, ModuleTree>;

  // `loadConfiguration` sets the rest, on the root alone. A tree that was built by hand may lack them.

  /**
   * The errors, without the warnings, of loading the whole tree. If there are any, blocks or whole modules may be missing,
   * so the tree must not be planned.
   */
  readonly errors?: readonly Diagnostic[] | undefined;
  /** True if the root directory has no configuration file. A file that declares nothing still counts as one. */
  readonly isEmpty?: boolean | undefined;
  /**
   * A copy of the `given` option: every value that the loader got, unread and unchecked, also for names that the root module
   * does not declare. `readInputs(tree.module, tree.given)` turns them into inputs.
   */
  readonly given?: ReadonlyMap<string, GivenValue> | undefined;
  /**
   * The root variables that any call's `source` or `version` refers to, also through locals and modules' arguments. Each has
   * the value that loading used, as `variableValue` gives it: the given one or else the default, converted and marked. With
   * another value, other modules might have been loaded. One that had no value is absent: no source turned out to need it.
   */
  readonly sourceVariables?: ReadonlyMap<string, Value> | undefined;
}
