import { formatModuleInstance, formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { ModuleTree } from "@terrace/config";
import { descendants } from "@terrace/graph";
import type { InstanceOperation } from "@terrace/graph/internal";
import { groupBy } from "../grouping.ts";
import { inModule, type Node } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";

type Place = Pick<InstanceOperation<unknown>, "block" | "module" | "moduleInstance" | "instance">;

/** The names by which gates group an instance with others. */
export const placeOfInstance = (address: ResourceInstance): Place => ({
  block: blockOf(address),
  module: address.module.map(({ name }) => name).join("."),
  moduleInstance: formatModuleInstance(address.module),
  instance: formatResourceInstance(address),
});

/**
 * Tells whether a block may use another of its module in a different instance of that module. It may where a call's
 * arguments read the call's own outputs: the used block then feeds a variable that the user reads.
 */
export function instanceCrossings(program: Program): (user: string, used: string) => boolean {
  const { graph, resources } = program;
  let variables: Map<ModuleTree | undefined, Node[]> | undefined;
  const fedBack = new Map<ModuleTree, ReadonlyMap<string, ReadonlySet<Node>>>();

  /** For each block inside a module that feeds one of its variables, all that reads that variable. */
  const feedbackOf = (tree: ModuleTree): ReadonlyMap<string, ReadonlySet<Node>> => {
    variables ??= groupBy(graph.nodes, (node) => (node.kind === "variable" ? node.tree : undefined));
    const readersByBlock = new Map<string, ReadonlySet<Node>>();
    const prefix = inModule(tree, "");
    for (const variable of variables.get(tree) ?? []) {
      const inside = program.dependenciesOf(variable).filter((block) => block.startsWith(prefix));
      const readers = inside.length > 0 ? descendants(graph, [variable]) : new Set<Node>();
      for (const block of inside) {
        const earlier = readersByBlock.get(block);
        readersByBlock.set(block, earlier ? new Set([...earlier, ...readers]) : readers);
      }
    }
    fedBack.set(tree, readersByBlock);
    return readersByBlock;
  };
  return (user, used) => {
    const node = resources.get(user);
    for (let tree = node?.tree; node && tree?.call; tree = tree.parent) {
      if (tree.call.repetition && (fedBack.get(tree) ?? feedbackOf(tree)).get(used)?.has(node)) return true;
    }
    return false;
  };
}
