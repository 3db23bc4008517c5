import { formatModulePath, type ProviderConfig } from "@terrace/addrs";
import type {
  ActionBlock,
  Check,
  Import,
  ListBlock,
  Local,
  ModuleTree,
  Output,
  ProviderBlock,
  ResolvedProvider,
  ResourceBlock,
  Variable,
} from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import type { Link, NodeKind, Use } from "@terrace/graph";
import type { BlockSchema, ProviderSchema, ResourceSchema } from "@terrace/schema";

interface NodeOf<Kind extends NodeKind> {
  readonly kind: Kind;
  readonly name: string;
  /** How expressions and frames know it inside its module, such as `var.region`. */
  readonly key: string;
  readonly tree: ModuleTree;
  readonly uses: Use<Node>[];
}

export type VariableNode = NodeOf<"variable" | "validation"> & { readonly variable: Variable };
export type LocalNode = NodeOf<"local"> & { readonly local: Local };
export type OutputNode = NodeOf<"output"> & { readonly output: Output };
export type CheckNode = NodeOf<"check"> & { readonly check: Check };
export type ImportNode = NodeOf<"import"> & { readonly statement: Import; readonly targetBlock: string };
export type ModuleNode = NodeOf<"expand" | "close">;

export interface ProviderNode extends NodeOf<"provider"> {
  readonly config: ProviderConfig;
  /** Absent for a default configuration that nobody wrote. */
  readonly block: ProviderBlock | undefined;
  readonly schema: ProviderSchema | undefined;
}

export interface ResourceNode extends NodeOf<"resource"> {
  /** As in a state's dependencies: `module.a.aws_vpc.main`. */
  readonly address: string;
  readonly block: ResourceBlock;
  /** Absent when there are no providers to ask, as in `inspect`. */
  readonly schema: ResourceSchema | undefined;
  readonly provider: ProviderNode | undefined;
  readonly providerKey: ResolvedProvider["key"];
  /** Its references to instances of its own by literal keys, which only provisioners and `depends_on` may have. */
  readonly siblings: Link[];
  /** Present if it has `action_trigger` blocks. */
  trigger?: TriggerNode;
}

interface ConfigNode<Kind extends NodeKind, Block>
  extends NodeOf<Kind>,
    Pick<ResourceNode, "provider" | "providerKey"> {
  /** Such as `module.a.action.aws_lambda_invoke.migrate`. */
  readonly address: string;
  readonly block: Block;
  /** That of its `config` block. Absent when there are no providers to ask. */
  readonly schema: BlockSchema | undefined;
}

/** It works out the block's keys, and waits for all that the arguments need. It invokes nothing. */
export type ActionNode = ConfigNode<"action", ActionBlock>;
export type ListNode = ConfigNode<"list", ListBlock>;

/** A resource's `action_trigger` blocks. It follows the resource and the actions, so those may read the resource. */
export interface TriggerNode extends NodeOf<"trigger"> {
  readonly resource: ResourceNode;
  /** By their keys. */
  readonly actions: ReadonlyMap<string, ActionNode>;
}

/** A node of the static graph. */
export type Node =
  | VariableNode
  | LocalNode
  | OutputNode
  | CheckNode
  | ImportNode
  | ModuleNode
  | ProviderNode
  | ResourceNode
  | ActionNode
  | TriggerNode
  | ListNode;

export const inModule = ({ path }: ModuleTree, name: string): string =>
  path.length === 0 ? name : `${formatModulePath(path)}.${name}`;

/** A node's name for people. */
export function describeNode(node: Node): string {
  if (node.kind === "expand" || node.kind === "close") return formatModulePath(node.tree.path);
  if (node.kind === "trigger") return `the action triggers of ${node.resource.address}`;
  return `${node.kind === "validation" ? "the validation of " : ""}${inModule(node.tree, node.key)}`;
}

/** Whether a place in the source lies inside another. */
export const isWithin = (inner: Range | undefined, outer: Range | undefined): boolean =>
  inner !== undefined && inner.file === outer?.file && inner.start >= outer.start && inner.end <= outer.end;
