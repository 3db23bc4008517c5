/**
 * Unfolds the static graph, whose nodes are blocks, into one in which each change of an instance is a node.
 *
 * A block keeps its own node, which only works out its keys. After that comes a cell for each instance of its module in
 * which something changes, and one for all the rest:
 *
 *   block <- begin <- each change <- gather <- done
 *
 * Each reference of the static graph becomes as fine as the finer of Terraform and OpenTofu makes it, and no finer:
 *
 * | The reference is                                    | It waits for                                      |
 * | --------------------------------------------------- | ------------------------------------------------- |
 * | From a resource's arguments, to one of its module   | That block's cell in the same module instance     |
 * | Any other, such as from a local, an output or count | That block's `done`, in all module instances      |
 * | Either, with a literal key whose instance changes   | In place of those, that instance's change alone   |
 *
 * A cell with no changes still passes order on, so what is changed behind an unchanged resource comes first. Every new
 * edge lies over one of the static graph, so it closes no cycle; only a block's references to its own keys can. There is
 * no edge for a pair of instances: the size is that of the changes, plus each module instance's references.
 */
import { formatModuleInstance, type InstanceKey, type ModuleInstance } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { type Edge, Graph } from "@terrace/graph";
import type { ResourceChange } from "@terrace/plan";
import { append } from "../grouping.ts";
import { isWithin, type Node, type ResourceNode } from "../program/nodes.ts";
import { type ApplyNode, type Cell, type CellStep, type ChangeStep, gate } from "./steps.ts";

const AFTER = { reason: "follows" };

/** Stands for the module instances in which nothing changes. No address is written so. */
const THE_REST = "*";

const isRepeated = (tree: ModuleTree | undefined): boolean =>
  tree?.call !== undefined && (tree.call.repetition !== undefined || isRepeated(tree.parent));

interface CellNodes {
  readonly begin: CellStep;
  end: CellStep;
  readonly byKey: Map<InstanceKey, ChangeStep>;
}

/** One block's part of the unfolded graph. */
class UnfoldedBlock {
  readonly cells = new Map<string, CellNodes>();
  readonly #graph: Graph<ApplyNode>;
  readonly #node: ResourceNode;
  readonly #byKey = new Map<InstanceKey, ChangeStep[]>();
  readonly #gates = new Map<InstanceKey, ApplyNode>();
  #begun: ApplyNode | undefined;

  constructor(graph: Graph<ApplyNode>, node: ResourceNode, busy: ReadonlyMap<string, ModuleInstance>) {
    this.#graph = graph;
    this.#node = node;
    const modules: [string, ModuleInstance | undefined][] = [...busy];
    if (busy.size === 0 || isRepeated(node.tree)) modules.push([THE_REST, undefined]);
    for (const [name, module] of modules) {
      const cell: Cell = { node, module, others: busy, changes: new Map() };
      const begin: CellStep = { kind: "begin", node, cell };
      graph.link(begin, node, AFTER);
      this.cells.set(name, { begin, end: begin, byKey: new Map() });
    }
  }

  add(change: ResourceChange): ChangeStep {
    const { module, key } = change.address;
    const nodes = this.cells.get(formatModuleInstance(module)) as CellNodes;
    const { cell } = nodes.begin;
    const step: ChangeStep = { kind: "change", node: this.#node, change };
    if (nodes.end === nodes.begin) nodes.end = { kind: "gather", node: this.#node, cell };
    this.#graph.link(step, nodes.begin, AFTER);
    this.#graph.link(nodes.end, step, AFTER);
    cell.changes.set(change, step);
    if (key !== undefined) {
      nodes.byKey.set(key, step);
      append(this.#byKey, key, step);
    }
    return step;
  }

  /** What a reference from the same module instance waits for. */
  inCell(name: string, key: InstanceKey): ApplyNode {
    const { begin, end, byKey } = this.cells.get(name) as CellNodes;
    return this.#byKey.has(key) ? (byKey.get(key) ?? begin) : end;
  }

  /** What a reference waits for that is evaluated for all module instances at once. */
  everywhere(written: InstanceKey): ApplyNode {
    const steps = this.#byKey.get(written);
    const key = steps && written;
    let node = this.#gates.get(key);
    if (node) return node;
    const cells = [...this.cells.values()];
    // The key's value must also be there in the module instances in which it does not change.
    if (steps && cells.length > 1) this.#begun ??= this.#joined(cells.map(({ begin }) => begin));
    node = this.#joined(steps ? [...steps, ...(this.#begun ? [this.#begun] : [])] : cells.map(({ end }) => end));
    this.#gates.set(key, node);
    return node;
  }

  /** Makes each change wait for the instances of its own block that its provisioners or `depends_on` name. */
  linkSiblings(): void {
    for (const link of this.#node.siblings) {
      for (const { begin, byKey } of this.cells.values()) {
        const leader = byKey.get(link.key);
        if (!leader) continue;
        for (const step of begin.cell.changes.values()) if (step !== leader) this.#graph.link(step, leader, link);
      }
    }
  }

  #joined(nodes: readonly ApplyNode[]): ApplyNode {
    if (nodes.length === 1) return nodes[0] as ApplyNode;
    const all = gate(this.#node.address);
    for (const node of nodes) this.#graph.link(all, node, AFTER);
    return all;
  }
}

/** Keys are worked out for all module instances at once. */
const decidesKeys = ({ block }: ResourceNode, { range }: Edge<Node>): boolean =>
  isWithin(range, block.repetition?.expression);

/** The graph, and the step of each change. `changes` are those that need a step, of blocks in the static graph. */
export function unfoldBlocks(
  blocks: Graph<Node>,
  changes: readonly (readonly [ResourceNode, ResourceChange])[],
): { graph: Graph<ApplyNode>; steps: ChangeStep[] } {
  const graph = new Graph<ApplyNode>();
  const busy = new Map<ModuleTree, Map<string, ModuleInstance>>();
  for (const [{ tree }, { address }] of changes) {
    busy.set(tree, (busy.get(tree) ?? new Map()).set(formatModuleInstance(address.module), address.module));
  }
  const unfolded = new Map<Node, UnfoldedBlock>();
  const idle = new Map<string, ModuleInstance>();
  for (const node of blocks.nodes) {
    graph.add(node);
    if (node.kind === "resource") unfolded.set(node, new UnfoldedBlock(graph, node, busy.get(node.tree) ?? idle));
  }
  const steps = changes.flatMap(([node, change]) => unfolded.get(node)?.add(change) ?? []);

  for (const from of blocks.nodes) {
    const user = unfolded.get(from);
    user?.linkSiblings();
    for (const edge of blocks.edgesFrom(from)) {
      const used = unfolded.get(edge.to);
      const link = { reason: edge.reason, range: edge.range };
      if (user && used && from.kind === "resource" && !decidesKeys(from, edge)) {
        for (const [name, { begin }] of user.cells) graph.link(begin, used.inCell(name, edge.key), link);
      } else graph.link(from, used?.everywhere(edge.key) ?? edge.to, link);
    }
  }
  return { graph, steps };
}
