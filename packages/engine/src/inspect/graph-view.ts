import { formatModulePath, type Target } from "@terrace/addrs";
import { type ModuleTree, modulesOf } from "@terrace/config";
import { onlyStopsRuns } from "@terrace/config/internal";
import { type Diagnostic, DiagnosticError, error } from "@terrace/diagnostics";
import { withAncestors } from "@terrace/graph";
import type { GraphNode, GraphView } from "@terrace/plan";
import { compareStrings } from "@terrace/values";
import { groupBy } from "../grouping.ts";
import { touches } from "../order/filters.ts";
import type { Node, ResourceNode } from "../program/nodes.ts";
import type { Run } from "../run/run.ts";
import { evaluateTree, type InspectTreeRequest } from "./inspect-tree.ts";

/** What to draw. The variables' values decide which blocks have instances. */
export interface GraphViewRequest extends InspectTreeRequest {
  readonly by: "resource" | "module";
  /** Keeps only what this names, what that uses and what uses it. */
  readonly focus?: Target | undefined;
}

/** A node of a view, and the ids of those that it needs. */
interface Entry {
  readonly node: GraphNode;
  readonly needs: Set<string>;
  readonly isFocus: boolean;
}

/** Null if any is unknown. */
const sum = (counts: readonly (number | null)[]): number | null =>
  counts.reduce((total, count) => (total === null || count === null ? null : total + count), 0);

function instancesOf(run: Run, { tree, key }: ResourceNode): number | null {
  return sum(
    run.framesOf(tree).map(({ expansions, placeholder }) => {
      const { kind, instances = [] } = expansions.get(key) ?? { kind: "unknown" };
      return kind === "unknown" || (placeholder && instances.length > 0) ? null : instances.length;
    }),
  );
}

/** The nodes at which a search from some others stops. */
function nearest(run: Run, starts: readonly Node[], stops: (node: Node) => boolean): Node[] {
  const own = new Set(starts);
  const reached = withAncestors<Node>(run.program.graph, starts, (node) => own.has(node) || !stops(node));
  return [...reached].filter((node) => !own.has(node) && stops(node));
}

function byResource(run: Run, focus: Target | undefined): Entry[] {
  const counted = Array.from(run.program.resources.values(), (node) => [node, instancesOf(run, node)] as const);
  const live = new Map<Node, number | null>(counted.filter(([, count]) => count !== 0));
  return counted
    .filter(([node]) => live.has(node))
    .map(([node, instances]) => ({
      node: {
        id: node.address,
        kind: node.block.mode,
        name: node.name,
        module: formatModulePath(node.tree.path),
        instances,
      },
      needs: new Set(nearest(run, [node], (one) => live.has(one)).map((one) => (one as ResourceNode).address)),
      isFocus: focus !== undefined && touches(focus, node),
    }));
}

const idOf = ({ path }: ModuleTree): string => formatModulePath(path) || "root";

function byModule(run: Run, focus: Target | undefined): Entry[] {
  const members = groupBy(run.program.graph.nodes, (node) => node.tree);
  const isLive = (node: Node): boolean => node.kind === "resource" && instancesOf(run, node) !== 0;
  const named = focus?.module.map(({ name }) => name).join(".");
  return modulesOf(run.program.tree).flatMap((tree): Entry[] => {
    const own = members.get(tree) ?? [];
    const resources = own.filter(isLive).length;
    if (!tree.parent && resources === 0 && tree.children.size > 0) return [];
    const starts = own.filter(
      (node) => isLive(node) || (tree.parent && node.kind !== "close" && node.kind !== "resource"),
    );
    const stops = (node: Node): boolean =>
      node.tree !== tree && (isLive(node) || node.kind === "output" || node.kind === "close");
    const frames = run.framesOf(tree);
    const node: GraphNode = {
      id: idOf(tree),
      kind: "module",
      name: tree.call ? `module.${tree.call.name}` : "root module",
      module: formatModulePath(tree.path.slice(0, -1)),
      instances: frames.some(({ placeholder }) => placeholder) ? null : frames.length,
      resources,
    };
    return [
      {
        node,
        needs: new Set(nearest(run, starts, stops).map((one) => idOf(one.tree))),
        isFocus: named === tree.path.join("."),
      },
    ];
  });
}

/** Drops each edge that a longer way implies. Edges go one at a time, so that a cycle keeps enough of its own. */
function reduce(entries: ReadonlyMap<string, Entry>): void {
  for (const [id, { needs }] of entries) {
    for (const need of needs.size > 1 ? [...needs] : []) {
      needs.delete(need);
      const reached = new Set([id]);
      for (const at of reached) {
        for (const next of entries.get(at)?.needs ?? []) reached.add(next);
        if (reached.has(need)) break;
      }
      if (!reached.has(need)) needs.add(need);
    }
  }
}

/**
 * The dependencies as nodes and edges to draw. It evaluates the tree as `inspect` does, with no provider. By resource, it leaves
 * out the blocks that are known to have no instance, and keeps the order that ran through them. A tree with errors gives what
 * could be read, and those errors.
 */
export async function graphView(
  request: GraphViewRequest,
): Promise<{ view: GraphView; diagnostics: readonly Diagnostic[] }> {
  const { by, focus, tree } = request;
  if (by !== "resource" && by !== "module")
    throw new DiagnosticError(error("Invalid argument", 'A graph is drawn by "resource" or by "module".'));
  const { run } = await evaluateTree(request);
  const all = (by === "resource" ? byResource : byModule)(run, focus).sort((a, b) =>
    compareStrings(a.node.id, b.node.id),
  );
  const entries = new Map(all.map((entry) => [entry.node.id, entry]));
  if (!focus && by === "resource") reduce(entries);
  const isFocus = (id: string): boolean => !focus || entries.get(id)?.isFocus === true;
  const edges = all.flatMap(({ node: { id: from }, needs }) =>
    [...needs].sort().flatMap((to) => (entries.has(to) && (isFocus(from) || isFocus(to)) ? { from, to } : [])),
  );
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const nodes = all.map(({ node }) => node).filter(({ id }) => isFocus(id) || linked.has(id));
  const unmet =
    focus && nodes.length === 0
      ? [error("Nothing to focus on", "Nothing at that address is declared and has an instance.")]
      : [];
  return {
    view: { nodes, edges },
    diagnostics: [...(tree.errors ?? []).filter((one) => !onlyStopsRuns(one)), ...run.program.diagnostics, ...unmet],
  };
}
