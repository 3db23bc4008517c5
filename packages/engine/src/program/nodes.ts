import { formatModulePath, type ProviderConfig } from "@terrace/addrs";
import type {
  Check,
  Import,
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
import type { ProviderSchema, ResourceSchema } from "@terrace/schema";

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
}

/** A node of the static graph. */
export type Node =
  VariableNode | LocalNode | OutputNode | CheckNode | ImportNode | ModuleNode | ProviderNode | ResourceNode;

export const inModule = ({ path }: ModuleTree, name: string): string =>
  path.length === 0 ? name : `${formatModulePath(path)}.${name}`;

/** A node's name for people. */
export function describeNode(node: Node): string {
  if (node.kind === "expand" || node.kind === "close") return formatModulePath(node.tree.path);
  return `${node.kind === "validation" ? "the validation of " : ""}${inModule(node.tree, node.key)}`;
}

/** Whether a place in the source lies inside another. */
export const isWithin = (inner: Range | undefined, outer: Range | undefined): boolean =>
  inner !== undefined && inner.file === outer?.file && inner.start >= outer.start && inner.end <= outer.end;
