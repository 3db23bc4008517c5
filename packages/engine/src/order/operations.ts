import { formatResourceBlock } from "@terrace/addrs";
import type { Diagnostic } from "@terrace/diagnostics";
import { descendants, type Graph, type Operation, orderOperations, withAncestors } from "@terrace/graph";
import type { Plan, ResourceChange } from "@terrace/plan";
import { append, groupBy } from "../grouping.ts";
import { blockOf, describeNode, inModule, type Node } from "../program/nodes.ts";
import { cycleErrors, type Program } from "../program/program.ts";
import { objectOf } from "../resources/objects.ts";
import { select } from "./selection.ts";

/** The early or the late deletions of one resource block. */
export interface DeletionNode {
  readonly kind: "deletion";
  readonly block: string;
  readonly changes: readonly ResourceChange[];
}

export type ApplyNode = Node | DeletionNode;

type Step = Operation<ApplyNode>["step"];

function stepsOf({ action, createBeforeDestroy }: ResourceChange): Step[] {
  if (action === "no-op" || action === "forget") return [];
  const deletion = createBeforeDestroy ? "late-delete" : "early-delete";
  return action === "delete" ? [deletion] : action.includes("delete") ? ["change", deletion] : ["change"];
}

/** For each node that waits for a whole module, the blocks that are removed from it but still have objects. */
function removedBehind({ graph, resources }: Program, { changes }: Plan): Map<Node, string[]> {
  const removed = [...new Set(changes.map(({ address }) => blockOf(address)))].filter((block) => !resources.has(block));
  const behind = new Map<Node, string[]>();
  for (const close of removed.length > 0 ? graph.nodes : []) {
    const held =
      close.kind === "close" && close.tree.parent
        ? removed.filter((block) => block.startsWith(inModule(close.tree, "")))
        : [];
    for (const user of held.length > 0 ? descendants(graph, [close]) : [])
      for (const block of held) append(behind, user, block);
  }
  return behind;
}

function operationsOf(program: Program, plan: Plan): Operation<ApplyNode>[] {
  const operations: Operation<ApplyNode>[] = [];
  const deletes = plan.changes.some(({ action }) => action.includes("delete"));
  const removed = deletes ? removedBehind(program, plan) : undefined;
  for (const [block, ofBlock] of groupBy(plan.changes, ({ address }) => blockOf(address))) {
    const declared = program.resources.get(block);
    const bySteps = new Map<Step, ResourceChange[]>();
    for (const change of ofBlock) for (const step of stepsOf(change)) append(bySteps, step, change);
    for (const [step, changes] of bySteps) {
      const node = step === "change" ? declared : ({ kind: "deletion", block, changes } as const);
      if (!node) continue;
      const providers = new Set(
        [...new Set(changes.map(({ provider }) => provider))].flatMap((config) => program.provider(config) ?? []),
      );
      const lists = new Set(
        deletes ? changes.map((change) => objectOf(plan.priorState, change)?.dependencies ?? []) : [],
      );
      const stored = new Set<string>();
      for (const list of lists) for (const dependency of list) stored.add(dependency);
      const configured =
        declared && removed ? [...program.dependenciesOf(declared), ...(removed.get(declared) ?? [])] : [];
      operations.push({ node, block, step, providers: [...providers], stored, configured });
    }
  }
  return operations;
}

/** The part of the static graph that the apply evaluates. */
function evaluatedPart(program: Program, plan: Plan, providers: readonly Node[]): Graph<Node> {
  const { graph, resources } = program;
  if (plan.mode === "destroy") {
    const needed = withAncestors(graph, providers);
    return graph.subgraph((node) => needed.has(node));
  }
  const selected = select(program, plan, providers).graph;
  if (plan.deferred.length === 0) return selected;
  const blocks = plan.deferred
    .filter(({ action }) => action !== "delete")
    .map(({ module, resource }) =>
      formatResourceBlock(
        [...module.matchAll(MODULE_STEP)].map(([, name = ""]) => name),
        resource,
      ),
    );
  const waiting = descendants<Node>(
    graph,
    blocks.flatMap((block) => resources.get(block) ?? []),
  );
  return selected.subgraph((node) => !waiting.has(node));
}

const MODULE_STEP = /module\.([^.[]+)(?:\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\])?/g;

const describe = (node: ApplyNode): string =>
  node.kind === "deletion" ? `the deletion of ${node.block}` : describeNode(node);

/** The graph that an apply walks: the static graph, with the plan's deletions in their places. */
export function applyGraph(
  program: Program,
  plan: Plan,
): { graph: Graph<ApplyNode>; working: Set<ApplyNode>; diagnostics: Diagnostic[] } {
  const operations = operationsOf(program, plan);
  const providers = operations.flatMap((operation) => operation.providers).filter((node) => node.kind === "provider");
  const graph = orderOperations<ApplyNode>(evaluatedPart(program, plan, providers), operations);
  return { graph, working: new Set(operations.map(({ node }) => node)), diagnostics: cycleErrors(graph, describe) };
}
