import { formatResourceInstance } from "@terrace/addrs";
import { type Graph, type Pace, walk } from "@terrace/graph";
import { chainLengths } from "@terrace/graph/internal";
import type { ApplyNode, ChangeStep } from "../order/steps.ts";
import { visitNode } from "../run/walk.ts";
import type { Applier } from "./applier.ts";
import { beginCell, gatherCell, strayed } from "./cells.ts";
import { applyChange } from "./change.ts";
import { applyDeletion } from "./deletion.ts";
import { applyInvocation } from "./invocation.ts";

function takeChangeStep(applier: Applier, { node, change }: ChangeStep): boolean | Promise<boolean> {
  const { run, sites } = applier;
  const site = sites.get(change);
  sites.delete(change);
  if (site) return run.inParallel([site], () => applyChange(applier, site, change), node.block.range);
  const name = formatResourceInstance(change.address);
  return run.report.add([strayed(`The plan has ${name}, which the configuration did not reach.`)]);
}

function take(applier: Applier, node: ApplyNode): boolean | Promise<boolean> {
  switch (node.kind) {
    case "gate":
      return true;
    case "begin":
      return beginCell(applier, node.cell);
    case "gather":
      return gatherCell(applier, node.cell);
    case "change":
      return takeChangeStep(applier, node);
    case "deletion":
      return applier.run.inParallel([node.change], (change) => applyDeletion(applier, change));
    case "invocation":
      return applier.run.inParallel([node.invocation], (invocation) => applyInvocation(applier, invocation));
    default:
      return visitNode(applier.run, node);
  }
}

function isPartOfCheck(node: ApplyNode): boolean {
  const resource = "node" in node ? node.node : node;
  return resource.kind === "check" || (resource.kind === "resource" && resource.block.check !== undefined);
}

const isOperation = ({ kind }: ApplyNode): boolean => kind === "change" || kind === "deletion" || kind === "invocation";

/** An unchanged object's step only checks its conditions. */
const callsProvider = (node: ApplyNode): boolean =>
  node.kind === "change" ? node.change.action !== "no-op" : isOperation(node);

/**
 * The operation with the longest chain of others behind it starts first, or that chain would run on alone at the end.
 * One at a time, every order takes as long, so operations start as they became ready.
 */
function paceOf(graph: Graph<ApplyNode>, most: number): Pace<ApplyNode> {
  if (most === 1) return { most, counts: isOperation };
  const lengths = chainLengths(graph, callsProvider);
  return { most, counts: isOperation, rank: (node) => lengths.get(node) ?? 0 };
}

/**
 * Walks an apply's graph. Checks look at the world as the apply leaves it, so they are put off to a second pass, which
 * takes those that no failure held back. A check's own data source is read only if every change has been made.
 */
export async function walkSteps(applier: Applier, graph: Graph<ApplyNode>): Promise<void> {
  const pace = paceOf(graph, applier.run.parallelism);
  const putOff = new Set<ApplyNode>();
  const firstPass = (node: ApplyNode) => (isPartOfCheck(node) ? Boolean(putOff.add(node)) : take(applier, node));
  try {
    await walk(graph, firstPass, pace);
    if (putOff.size === 0) return;
    const allMade = [...graph.nodes].every(
      (node) => node.kind !== "change" || isPartOfCheck(node) || applier.made.has(node.change),
    );
    const isDue = (node: ApplyNode): boolean => putOff.has(node) && (allMade || node.kind !== "change");
    await walk(graph, (node) => !isPartOfCheck(node) || (isDue(node) && take(applier, node)), pace);
  } finally {
    await applier.ephemerals.closeAll();
  }
}
