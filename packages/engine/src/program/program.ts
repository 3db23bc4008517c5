import {
  type ActionInstance,
  formatActionInstance,
  type ProviderConfig,
  type ResourceInstance,
  twinProvider,
} from "@terrace/addrs";
import { impliedLocalName, type ModuleTree } from "@terrace/config";
import { type Diagnostic, error, placeOf } from "@terrace/diagnostics";
import {
  buildGraph,
  type CreateFirst,
  type Deletion,
  type Edge,
  type Graph,
  type ModuleOutline,
  namedAncestors,
  shortestCycles,
  spreadCreateFirst,
} from "@terrace/graph";
import type { Expression, ReferenceExpression } from "@terrace/parser";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";
import {
  type ActionNode,
  describeNode,
  type ImportNode,
  type ListNode,
  type Node,
  type ProviderNode,
  type ResourceNode,
} from "./nodes.ts";
import { Outliner } from "./outline.ts";
import type { Written } from "./uses.ts";

const MOST_STEPS_SHOWN = 50;

/** One error for each knot of cycles, showing its shortest loop. */
export function cycleErrors<N>(graph: Graph<N>, describe: (node: N) => string): Diagnostic[] {
  const step = ({ from, to, reason, range }: Edge<N>): string =>
    `  ${describe(from)} ${reason} ${describe(to)}${range ? ` (${placeOf(range)})` : ""}`;
  return shortestCycles(graph, describe).map((loop) => {
    const shown = loop.slice(0, MOST_STEPS_SHOWN);
    const names = [...new Set(shown.map((edge) => describe(edge.from)))].join(", ");
    const more = loop.length > shown.length ? [`  … and ${loop.length - shown.length} more steps`] : [];
    const lines = ["Each of these needs the next, so none can come first:", "", ...shown.map(step), ...more];
    return error(`Cycle: ${names}`, lines.join("\n"), loop.find((edge) => edge.range)?.range);
  });
}

/** A module tree with its references checked and its static graph built. Every operation starts from one. */
export class Program {
  readonly tree: ModuleTree;
  readonly schemas: Schemas | undefined;
  readonly graph: Graph<Node>;
  /** By block address. */
  readonly resources: ReadonlyMap<string, ResourceNode>;
  /** By block address. */
  readonly actions: ReadonlyMap<string, ActionNode>;
  readonly lists: readonly ListNode[];
  readonly imports: readonly ImportNode[];
  readonly diagnostics: readonly Diagnostic[];
  readonly hasCycles: boolean;
  /** References whose errors are among the diagnostics or the latent ones. Evaluating them would only report each again. */
  readonly faulty: ReadonlySet<ReferenceExpression>;
  /** Errors that count only once a dynamic block has an element, by module and by the block's `for_each`. */
  readonly latent: ReadonlyMap<ModuleTree, ReadonlyMap<Expression, readonly Diagnostic[]>>;
  /** Every expression that refers to something. */
  readonly expressions: readonly Written[];
  /** For imports to a resource that is not declared, whose configuration a plan may generate. */
  readonly importProviders = new Map<ImportNode, ProviderNode>();
  readonly #outliner: Outliner;
  readonly #outline: ModuleOutline<Node>;
  readonly #inState = new Set<string>();
  #ancestors: Map<Node, readonly string[]> | undefined;

  /** Without schemas there are no provider nodes, and attributes are not checked. */
  constructor(tree: ModuleTree, schemas: Schemas | undefined, state?: State) {
    const outliner = new Outliner(tree, schemas);
    for (const provider of new Set([...(state?.instances.values() ?? [])].map((instance) => instance.provider))) {
      outliner.provider(provider);
      this.#inState.add(provider.provider);
    }
    for (const node of outliner.imports) {
      if (outliner.resources.has(node.targetBlock)) continue;
      const { provider, block, range } = node.statement;
      const implied = { name: impliedLocalName(block.resource.type), range };
      const found = outliner.providerFor(node.tree, provider ?? implied).provider;
      if (found) this.importProviders.set(node, found);
    }
    this.tree = tree;
    this.schemas = schemas;
    this.#outline = outliner.outline();
    this.graph = buildGraph(this.#outline);
    this.resources = outliner.resources;
    this.actions = outliner.actions;
    this.lists = outliner.lists;
    this.imports = outliner.imports;
    const cycles = cycleErrors(this.graph, describeNode);
    this.hasCycles = cycles.length > 0;
    this.diagnostics = [...outliner.diagnostics, ...cycles];
    this.faulty = outliner.findings.faulty;
    this.latent = outliner.findings.latent;
    this.expressions = outliner.findings.expressions;
    this.#outliner = outliner;
  }

  /** The node of a provider configuration that a state or a plan names, if the configuration is still there. */
  provider(config: ProviderConfig): ProviderNode | undefined {
    return this.#outliner.provider(config);
  }

  /** The nodes that begin and end the module of an address, if that module is still called. */
  callAround({ module }: ResourceInstance): { readonly expand: Node; readonly close: Node } | undefined {
    return module.reduce<ModuleOutline<Node> | undefined>((at, { name }) => at?.children.get(name), this.#outline);
  }

  /** How the state is to name a configuration. A state from OpenTofu keeps its own host for the same provider. */
  storedNameOf({ config }: ProviderNode): ProviderConfig {
    if (this.#inState.size === 0 || this.#inState.has(config.provider)) return config;
    const twin = twinProvider(config.provider);
    return twin !== undefined && this.#inState.has(twin) ? { ...config, provider: twin } : config;
  }

  /** The node of the block that an action's address names, if it is declared. */
  actionAt({ module, type, name }: ActionInstance): ActionNode | undefined {
    const path = module.map((step) => ({ name: step.name, key: undefined }));
    return this.actions.get(formatActionInstance({ module: path, type, name, key: undefined }));
  }

  /** Which blocks create their replacements first, as far as a part of the graph and some deletions decide it. */
  createFirstIn(
    graph: Graph<Node>,
    deletions: readonly Deletion[] = [],
    asks = ({ block }: ResourceNode): boolean => block.createBeforeDestroy,
  ): CreateFirst {
    const asking = [...this.resources.values()]
      .filter((node) => asks(node) && graph.has(node))
      .map(({ address }) => address);
    return spreadCreateFirst<Node>(graph, this.resources, asking, deletions);
  }

  /** The addresses of all resource blocks that a node needs, as a state stores them. */
  dependenciesOf(node: Node): readonly string[] {
    this.#ancestors ??= namedAncestors(
      this.imports.length > 0 ? this.graph.subgraph(({ kind }) => kind !== "import") : this.graph,
      (one) => (one.kind === "resource" ? one.address : undefined),
    );
    return this.#ancestors.get(node) ?? [];
  }
}
