/**
 * Decides what a plan under `-target` or `-exclude` covers. Three kinds of thing are decided apart:
 *
 * - A declared block is planned if a target names it or needs it, because its instances are not known before the walk.
 *   Keys narrow only a block that is named; one that is merely needed is planned whole.
 * - An object whose block is gone stands in the graph by itself, inside its module. So it is deleted if a target names
 *   it or waits for its whole module. An output never takes it in: an output is updated only if all that it reads is.
 * - A deposed object is deleted if a target names it, or names another deposed object that it depends on. Needing its
 *   block is no reason, as something untargeted may still be using the old object.
 *
 * `-exclude` is the mirror image: it drops what it names and all that waits for that.
 *
 * A block's triggers go with it. A target needs what their actions need; what `-exclude` drops is only evaluated for them.
 */
import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { dropExcluded, type Graph, keepTargets, withAncestors } from "@terrace/graph";
import type { State, StoredInstance } from "@terrace/state";
import type { Node, ResourceNode } from "../program/nodes.ts";
import type { Program } from "../program/program.ts";
import { covers, type Filters, isFiltered, namedBy, touches, touchesBlock } from "./filters.ts";
import { doomedAmong } from "./through-state.ts";

/** The part of a configuration and a state that an operation covers. */
export interface Selection {
  readonly graph: Graph<Node>;
  /** Whether an instance is covered, or with a key, that deposed object of it. */
  includes(address: ResourceInstance, deposed?: string): boolean;
  /** For what is covered though no target names it, the block or instance that takes it in. */
  reachedFrom(address: ResourceInstance, deposed?: string): string | undefined;
  /** Whether `-exclude` drops a whole block, by its address. */
  leavesOut?(block: string): boolean;
}

/** A node, or an instance whose block is gone. */
type Subject = Node | StoredInstance;

const isNode = (subject: Subject): subject is Node => "kind" in subject;
const nameOf = ({ address }: StoredInstance): string => formatResourceInstance(address);

/** The static graph, with each of the instances inside its module, if that is still called. */
function withUndeclared(program: Program, undeclared: readonly StoredInstance[]): Graph<Subject> {
  if (undeclared.length === 0) return program.graph as Graph<Subject>;
  const graph = (program.graph as Graph<Subject>).subgraph(() => true);
  for (const instance of undeclared) {
    const [call, provider] = [program.callAround(instance.address), program.provider(instance.provider)];
    graph.add(instance);
    if (provider) graph.link(instance, provider, { reason: "uses" });
    if (!call) continue;
    graph.link(instance, call.expand, { reason: "is inside" });
    graph.link(call.close, instance, { reason: "includes" });
  }
  return graph;
}

const triggerOf = (subject: Subject): Subject[] =>
  isNode(subject) && subject.kind === "resource" && subject.trigger ? [subject.trigger] : [];

/** For all that the starts need, the name of the nearest start or undeclared instance that needs it. */
function originsOf(graph: Graph<Subject>, starts: ReadonlyMap<Subject, string>): Map<Subject, string> {
  const origins = new Map(starts);
  for (const [subject, origin] of origins) {
    for (const { to } of graph.edgesFrom(subject)) {
      if (!origins.has(to)) origins.set(to, isNode(subject) ? origin : nameOf(subject));
    }
    for (const trigger of triggerOf(subject)) origins.set(trigger, origin);
  }
  return origins;
}

/** `state` has the objects to decide on. `needed` are more nodes to keep, with all that they need. */
export function select(program: Program, filters: Filters, state?: State, needed: readonly Node[] = []): Selection {
  if (!isFiltered(filters)) return { graph: program.graph, includes: () => true, reachedFrom: () => undefined };
  const { targets, excludes } = filters;
  const instances = [...(state?.instances.values() ?? [])];
  const blocks = [...program.resources.values()];
  const undeclared = instances.filter(({ address, current }) => current && !program.resources.has(blockOf(address)));
  const graph = withUndeclared(program, undeclared);
  const isTargeted = (node: ResourceNode): boolean => targets.some((target) => touches(target, node));
  const excludedBy = (test: typeof touches) => blocks.filter((node) => excludes.some((target) => test(target, node)));
  const isNamed = (address: ResourceInstance): boolean =>
    targets.length > 0 ? namedBy(targets, address) : !namedBy(excludes, address);

  const remaining = dropExcluded<Subject>(
    graph,
    [...excludedBy(covers), ...undeclared.filter(({ address }) => namedBy(excludes, address))],
    excludedBy(touches),
  );
  // What each start is needed for, which is its own name if it is a resource.
  const starts = new Map<Subject, string>();
  for (const node of blocks) {
    if (targets.length > 0 ? isTargeted(node) : remaining.has(node)) starts.set(node, node.address);
  }
  for (const instance of undeclared) {
    if (isNamed(instance.address) && remaining.has(instance)) starts.set(instance, nameOf(instance));
  }
  const deposed = new Map<string, string | undefined>();
  const withDeposed = instances.filter((instance) => instance.deposed.size > 0);
  for (const [instance, leader] of doomedAmong(program, withDeposed, filters)) {
    const provider = program.provider(instance.provider);
    if (provider && !remaining.has(provider)) continue;
    deposed.set(nameOf(instance), leader && nameOf(leader));
    if (provider && !starts.has(provider)) starts.set(provider, nameOf(instance));
  }
  for (const [node, provider] of program.importProviders) {
    const { module, resource } = node.statement.block;
    const path = [...node.tree.path, ...module];
    const isWanted = targets.length === 0 || targets.some((target) => touchesBlock(target, path, resource));
    if (isWanted && remaining.has(node) && remaining.has(provider))
      starts.set(node, node.targetBlock).set(provider, starts.get(provider) ?? node.targetBlock);
  }

  const rootNodes = [...program.graph.nodes].filter((node) => !node.tree.parent);
  // A required variable must have a value, also when nothing that is kept uses it.
  const variables = rootNodes.filter(({ kind }) => kind === "variable");
  const origins = targets.length > 0 ? originsOf(graph, starts) : undefined;
  const kept = keepTargets<Subject>(graph, [...(origins ?? starts).keys(), ...needed, ...variables], {
    resources: [...blocks, ...undeclared],
    outputs: rootNodes.filter(({ kind }) => kind === "output"),
  });
  if (!origins) for (const node of withAncestors(graph, [...starts.keys()].flatMap(triggerOf))) kept.add(node);
  const byName = new Map(undeclared.map((instance) => [nameOf(instance), instance]));
  const subjectAt = (address: ResourceInstance): Subject | undefined =>
    program.resources.get(blockOf(address)) ?? byName.get(formatResourceInstance(address));
  return {
    graph: program.graph.subgraph((node) => kept.has(node)),
    includes(address, key) {
      if (key !== undefined) return deposed.has(formatResourceInstance(address));
      const subject = subjectAt(address);
      if (subject && !kept.has(subject)) return false;
      return subject !== undefined && !starts.has(subject) ? origins !== undefined : isNamed(address);
    },
    reachedFrom(address, key) {
      if (key !== undefined) return deposed.get(formatResourceInstance(address));
      const subject = origins && subjectAt(address);
      return subject && !starts.has(subject) ? origins.get(subject) : undefined;
    },
    leavesOut: (block) => !origins && !starts.has(program.resources.get(block) as ResourceNode),
  };
}

/** Some nodes with all that they need, and the root variables, which must have valid values in any case. */
export function selectNeededBy({ graph }: Program, nodes: readonly Node[]): Selection {
  const variables = [...graph.nodes].filter(
    ({ kind, tree }) => !tree.parent && (kind === "variable" || kind === "validation"),
  );
  const kept = withAncestors(graph, [...nodes, ...variables]);
  return { graph: graph.subgraph((node) => kept.has(node)), includes: () => true, reachedFrom: () => undefined };
}
