import type { Type } from "@terrace/values";

/** How many objects a nested block or attribute holds. A `group` is a single block that is never null. */
export type Nesting = "single" | "group" | "list" | "set" | "map";

/** What a provider tells people about a block or an attribute. */
export interface Documented {
  readonly description?: string | undefined;
  /** Whether the description is Markdown. */
  readonly markdown?: boolean | undefined;
  readonly deprecated?: boolean | undefined;
  readonly deprecationMessage?: string | undefined;
}

/** The objects inside an attribute, when their own attributes have schemas. */
export interface NestedAttributes {
  readonly nesting: Nesting;
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
}

/** An argument, a result, or with both `optional` and `computed`, an argument that the provider fills in if unset. */
export interface AttributeSchema extends Documented {
  /** The type of its value, also when `nested` describes it. */
  readonly type: Type;
  readonly nested?: NestedAttributes | undefined;
  readonly required?: boolean | undefined;
  readonly optional?: boolean | undefined;
  readonly computed?: boolean | undefined;
  readonly sensitive?: boolean | undefined;
  /** Sent to the provider, but never kept in a plan or a state. */
  readonly writeOnly?: boolean | undefined;
}

/** A type of block inside another. A limit of 0 is no limit. */
export interface NestedBlock {
  readonly nesting: Nesting;
  readonly block: BlockSchema;
  readonly minItems: number;
  readonly maxItems: number;
}

/** What a block may hold. */
export interface BlockSchema extends Documented {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlock>;
}

/** A resource type. Its identity is the few attributes that tell one remote object from another. */
export interface ResourceSchema {
  readonly version: number;
  readonly block: BlockSchema;
  readonly identity?: { readonly version: number; readonly type: Type; readonly block: BlockSchema } | undefined;
}

/** One parameter of a provider's function. */
export interface ParameterSchema {
  readonly name: string;
  readonly type: Type;
  readonly allowNull: boolean;
  readonly allowUnknown: boolean;
  readonly description?: string | undefined;
}

/** The signature of a provider's function. */
export interface FunctionSchema {
  readonly parameters: readonly ParameterSchema[];
  readonly variadic?: ParameterSchema | undefined;
  readonly returns: Type;
  readonly summary?: string | undefined;
  readonly description?: string | undefined;
  readonly deprecation?: string | undefined;
}

type Mode = "managed" | "data" | "ephemeral";

/** All that a provider offers. */
export interface ProviderSchema {
  readonly provider: BlockSchema;
  readonly providerMeta?: BlockSchema | undefined;
  /** Decoded on first use; later calls give the same object. */
  resource(mode: Mode, type: string): ResourceSchema | undefined;
  resourceTypes(mode: Mode): string[];
  readonly functions: ReadonlyMap<string, FunctionSchema>;
  /** Whether the provider wants to be asked to plan deletions too. */
  readonly plansDestroy: boolean;
  /** Whether it can take over objects of other resource types. */
  readonly movesState: boolean;
  /** The arguments of each of its actions, decoded on first use. */
  actions?(): ReadonlyMap<string, BlockSchema>;
  /** For each managed resource type whose objects it can list, the arguments of a search. Decoded on first use. */
  listResources?(): ReadonlyMap<string, BlockSchema>;
}

/** Schemas by provider address. */
export type Schemas = ReadonlyMap<string, ProviderSchema>;

type BlockDefinition = Pick<NestedBlock, "nesting" | "block"> & Partial<NestedBlock>;

/**
 * Makes a block's schema from plain objects. A nested block has no limits unless they are given. Nothing is checked.
 */
export const defineBlock = (
  attributes: Readonly<Record<string, AttributeSchema>>,
  blocks: Readonly<Record<string, BlockDefinition>> = {},
): BlockSchema => ({
  attributes: new Map(Object.entries(attributes)),
  blocks: new Map(Object.entries(blocks).map(([name, nested]) => [name, { minItems: 0, maxItems: 0, ...nested }])),
});
