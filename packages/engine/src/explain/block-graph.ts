import { formatResourceBlock, type ModulePath, type Target } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { type Diagnostic, didYouMean, error, hasErrors } from "@terrace/diagnostics";
import { withAncestors } from "@terrace/graph";
import { compareStrings } from "@terrace/values";
import { touches } from "../order/filters.ts";
import type { Node, ResourceNode } from "../program/nodes.ts";
import { Program } from "../program/program.ts";

/** A resource block, and the blocks that it needs with no other block between. */
export interface BlockDependencies {
  readonly address: string;
  readonly module: ModulePath;
  /** Its address inside the module. */
  readonly name: string;
  readonly needs: readonly string[];
}

function nearestBlocks(program: Program, node: ResourceNode): ResourceNode[] {
  const reached = withAncestors<Node>(program.graph, [node], (one) => one === node || one.kind !== "resource");
  return [...reached].filter((one): one is ResourceNode => one !== node && one.kind === "resource");
}

/** Leaves out each need that another one already implies. */
function reduced(program: Program, needs: readonly ResourceNode[]): ResourceNode[] {
  const implied = new Set(needs.length > 1 ? needs.flatMap((need) => program.dependenciesOf(need)) : []);
  return needs.filter(({ address }) => !implied.has(address));
}

/**
 * How a configuration's resource blocks depend on each other. It needs no provider and no state.
 * With a focus, only the blocks that it names, those that they use and those that use them.
 */
export function blockGraph(
  tree: ModuleTree,
  focus?: Target,
): { blocks: BlockDependencies[]; diagnostics: readonly Diagnostic[] } {
  if (tree.errors?.length) return { blocks: [], diagnostics: tree.errors };
  const program = new Program(tree, new Map());
  if (hasErrors(program.diagnostics)) return { blocks: [], diagnostics: program.diagnostics };
  const nodes = [...program.resources.values()].sort((a, b) => compareStrings(a.address, b.address));
  const centre = new Set(focus ? nodes.filter((node) => touches(focus, node)) : nodes);
  if (focus && centre.size === 0) {
    const path = focus.module.map(({ name }) => name);
    const advice =
      focus.kind === "resource" ? didYouMean(formatResourceBlock(path, focus), program.resources.keys()) : "";
    return {
      blocks: [],
      diagnostics: [error("Nothing to focus on", `The configuration has no resource at that address.${advice}`)],
    };
  }
  const needsOf = new Map(
    nodes.map((node) => {
      const nearest = nearestBlocks(program, node);
      return [node, focus ? nearest.filter((need) => centre.has(node) || centre.has(need)) : reduced(program, nearest)];
    }),
  );
  const used = new Set([...needsOf.values()].flat());
  const blocks = [...needsOf]
    .filter(([node, needs]) => centre.has(node) || used.has(node) || needs.length > 0)
    .map(([{ address, tree, name }, needs]) => ({
      address,
      module: tree.path,
      name,
      needs: needs.map((need) => need.address).sort(),
    }));
  return { blocks, diagnostics: program.diagnostics };
}
