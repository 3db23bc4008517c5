import { formatResourceBlock, formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { Diagnostic } from "@terrace/diagnostics";
import { descendants, type Graph, withAncestors } from "@terrace/graph";
import { type InstanceOperation, orderInstances } from "@terrace/graph/internal";
import type { Plan, ResourceChange } from "@terrace/plan";
import type { Node, ResourceNode } from "../program/nodes.ts";
import { cycleErrors, type Program } from "../program/program.ts";
import { addInvocation, placeInvocations } from "./invocations.ts";
import { instanceCrossings, placeOfInstance } from "./places.ts";
import { select, selectNeededBy } from "./selection.ts";
import { type ApplyNode, type ChangeStep, type DeletionStep, describeApplyNode, gate } from "./steps.ts";
import { unfoldBlocks } from "./unfold-blocks.ts";

/** The parts of a plan that decide its order. */
type Work = Pick<Plan, "changes" | "priorState" | "deferred" | "targets" | "excludes" | "invocations">;

const NONE: readonly never[] = [];

/** Whether a change deletes an object, alone or as half of a replacement. */
export const deletes = ({ action }: ResourceChange): boolean => action.includes("delete");

/** An unchanged object needs a step only for its conditions, whose failure must hold back its own dependents alone. */
function needsStep({ block }: ResourceNode, { action, deposed }: ResourceChange): boolean {
  if (action === "no-op") return deposed === undefined && block.preconditions.length + block.postconditions.length > 0;
  return action !== "delete" && action !== "forget";
}

function operationOf(program: Program, plan: Work, node: ChangeStep | DeletionStep): InstanceOperation<ApplyNode> {
  const { address, deposed, provider, createBeforeDestroy } = node.change;
  const instance = plan.priorState.instances.get(formatResourceInstance(address));
  const current = instance?.current?.dependencies;
  const [stored, configured] =
    deposed !== undefined
      ? [instance?.deposed.get(deposed)?.dependencies, current]
      : [current, !current && node.kind === "change" ? program.dependenciesOf(node.node) : undefined];
  const providerNode = program.provider(provider);
  const place = placeOfInstance(address);
  // Spelled out, as objects that start with a spread each get a shape of their own, and are slow to read.
  return {
    block: place.block,
    module: place.module,
    moduleInstance: place.moduleInstance,
    instance: place.instance,
    node,
    step: node.kind === "change" ? "change" : createBeforeDestroy ? "late-delete" : "early-delete",
    providers: providerNode ? [providerNode] : NONE,
    stored: stored ?? NONE,
    configured: configured ?? NONE,
  };
}

const MODULE_STEP = /module\.([^.[]+)(?:\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\])?/g;

/** Leaves out what needs a block that the plan has put off. */
function withoutDeferred({ graph, resources }: Program, { deferred }: Work, part: Graph<Node>): Graph<Node> {
  if (deferred.length === 0) return part;
  const blocks = deferred
    .filter(({ action }) => action !== "delete")
    .flatMap(({ module, resource }) => {
      const path = [...module.matchAll(MODULE_STEP)].map(([, name = ""]) => name);
      return resources.get(formatResourceBlock(path, resource)) ?? [];
    });
  const waiting = descendants<Node>(graph, blocks);
  return part.subgraph((node) => !waiting.has(node));
}

/** The graph that an apply walks, and the errors that say why it cannot be walked. */
export interface ApplyGraph {
  readonly graph: Graph<ApplyNode>;
  readonly diagnostics: readonly Diagnostic[];
}

function providersOf(program: Program, changes: readonly ResourceChange[]): Node[] {
  return [...new Set(changes.map(({ provider }) => provider))].flatMap((config) => program.provider(config) ?? []);
}

/** References have ordered the changes. This places the deletions, by what each object depends on. */
function ordered(program: Program, plan: Work, part: Graph<Node>, changes: [ResourceNode, ResourceChange][]) {
  const { graph, steps } = unfoldBlocks(part, changes);
  const deletions = plan.changes.filter(deletes).map((change): DeletionStep => ({ kind: "deletion", change }));
  if (plan.invocations) placeInvocations(graph, program, plan.invocations, { steps, deletions });
  if (deletions.length > 0) {
    const working = [...steps.filter(({ change }) => change.action !== "no-op"), ...deletions];
    const operations = working.map((node) => operationOf(program, plan, node));
    orderInstances(graph, operations, { gate, crossesInstances: instanceCrossings(program) });
  }
  return { graph, diagnostics: cycleErrors(graph, describeApplyNode) };
}

/** The graph for a normal plan: all that it covers of the configuration, with a step for each change and deletion. */
export function changeGraph(program: Program, plan: Work): ApplyGraph {
  const changes = plan.changes.flatMap((change): [ResourceNode, ResourceChange][] => {
    const node = program.resources.get(blockOf(change.address));
    return node && needsStep(node, change) ? [[node, change]] : [];
  });
  const needed = [...new Set(changes.map(([node]) => node)), ...providersOf(program, plan.changes.filter(deletes))];
  return ordered(
    program,
    plan,
    withoutDeferred(program, plan, select(program, plan, undefined, needed).graph),
    changes,
  );
}

/** The graph for a destroy: its deletions, and only as much of the configuration as their providers need. */
export function destroyGraph(program: Program, plan: Work): ApplyGraph {
  const needed = withAncestors(program.graph, providersOf(program, plan.changes.filter(deletes)));
  return ordered(
    program,
    plan,
    program.graph.subgraph((node) => needed.has(node)),
    [],
  );
}

/** The graph for a plan that only invokes an action: as much of the configuration as that needs. */
export function invocationGraph(program: Program, { invocations = [] }: Work): ApplyGraph {
  const nodes = invocations.flatMap(({ address }) => program.actionAt(address) ?? []);
  const { graph } = unfoldBlocks(selectNeededBy(program, nodes).graph, []);
  for (const invocation of invocations) addInvocation(graph, program, invocation);
  return { graph, diagnostics: [] };
}
