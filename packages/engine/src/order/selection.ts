import { type ResourceInstance, type Target, targetContains } from "@terrace/addrs";
import { descendants, dropExcluded, type Graph, keepTargets, withAncestors } from "@terrace/graph";
import type { Node, ResourceNode } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";

/** What `-target` or `-exclude` asked for. */
export interface Filters {
  readonly targets: readonly Target[];
  readonly excludes: readonly Target[];
}

/** The part of a configuration that an operation covers. */
export interface Selection {
  readonly graph: Graph<Node>;
  /** `node` is absent for an object whose block is no longer declared. */
  includes(address: ResourceInstance, node: ResourceNode | undefined): boolean;
}

/** Whether a target names the block or a module around it, whatever its keys. */
export function touches(target: Target, { tree, block }: ResourceNode): boolean {
  if (!target.module.every((step, index) => step.name === tree.path[index])) return false;
  if (target.kind === "module") return true;
  return (
    target.module.length === tree.path.length &&
    target.mode === block.mode &&
    target.type === block.type &&
    target.name === block.name
  );
}

/** Whether a target takes in every instance that the block can have. */
function covers(target: Target, node: ResourceNode): boolean {
  const keyed =
    target.module.some(({ key }) => key !== undefined) || (target.kind === "resource" && target.key !== undefined);
  return !keyed && touches(target, node);
}

export const namedBy = (targets: readonly Target[], address: ResourceInstance): boolean =>
  targets.some((target) => targetContains(target, address));

/** `needed` are nodes that removed objects need, to which no resource's node leads. */
export function select(
  { graph, resources }: Program,
  { targets, excludes }: Filters,
  needed: readonly Node[],
): Selection {
  if (targets.length === 0 && excludes.length === 0) return { graph, includes: () => true };
  const all = [...resources.values()];
  if (targets.length === 0) {
    const matching = (test: typeof touches) => all.filter((node) => excludes.some((target) => test(target, node)));
    const kept = dropExcluded<Node>(graph, matching(covers), matching(touches));
    // An output is brought up to date if it is made from resources, and all of those are planned.
    const readersOf = (isKept: boolean) =>
      descendants<Node>(
        graph,
        all.filter((node) => kept.has(node) === isKept),
      );
    const [readsKept, readsOthers] = [readersOf(true), readersOf(false)];
    const outputs = [...graph.nodes].filter(({ kind, tree }) => kind === "output" && !tree.parent);
    for (const node of outputs) kept.delete(node);
    for (const node of withAncestors(
      graph,
      outputs.filter((one) => readsKept.has(one) && !readsOthers.has(one)),
    ))
      kept.add(node);
    return { graph: graph.subgraph((node) => kept.has(node)), includes: (address) => !namedBy(excludes, address) };
  }
  const named = new Set(all.filter((node) => targets.some((target) => touches(target, node))));
  const rootNodes = [...graph.nodes].filter((node) => !node.tree.parent);
  // A required variable must have a value, also when no target uses it.
  const variables = rootNodes.filter(({ kind }) => kind === "variable");
  const kept = keepTargets<Node>(graph, [...named, ...needed, ...variables], {
    resources: all,
    outputs: rootNodes.filter(({ kind }) => kind === "output"),
  });
  const wholeModules = [...kept]
    .filter(({ kind, tree }) => kind === "close" && tree.parent)
    .map(({ tree }) => tree.path);
  const isInWholeModule = ({ module }: ResourceInstance): boolean =>
    wholeModules.some((path) => path.every((name, index) => name === module[index]?.name));
  return {
    graph: graph.subgraph((node) => kept.has(node)),
    // A block or a module that is kept only because a target needs it is planned whole.
    includes: (address, node) => (node ? !named.has(node) : isInWholeModule(address)) || namedBy(targets, address),
  };
}
