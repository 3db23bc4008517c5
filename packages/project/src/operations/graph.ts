import { parseTarget } from "@terrace/addrs";
import {
  type BlockDependencies,
  blockGraph,
  type GraphViewRequest,
  type InspectTreeRequest,
  graphView as viewOf,
} from "@terrace/engine";
import type { GraphView } from "@terrace/plan";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { readConfiguration } from "../configuration/load.ts";
import { readPlanFile } from "../state/files.ts";
import { readForInspection } from "./inspect.ts";
import { treeOfPlan } from "./saved-plan.ts";

/** What each resource needs, or with a `focus` only those that use it or that it uses. */
export async function graph(
  session: Session,
  focus: string | undefined,
  planFile?: string,
): Promise<{ blocks: BlockDependencies[] }> {
  const tree = planFile
    ? await treeOfPlan(session, (await readPlanFile(session, planFile)).saved)
    : (await readConfiguration(session)).tree;
  const { blocks, diagnostics } = blockGraph(tree, focus === undefined ? undefined : parseTarget(focus));
  stopOnErrors(diagnostics);
  return { blocks };
}

async function requestFor(session: Session, planFile: string | undefined): Promise<InspectTreeRequest> {
  if (planFile) {
    const { saved } = await readPlanFile(session, planFile);
    const { plan, workspace } = saved;
    return { tree: await treeOfPlan(session, saved), inputs: new Map(), host: nodeHost(session), plan, workspace };
  }
  const { request, errors } = await readForInspection(session);
  stopOnErrors(errors);
  return request;
}

/** The resources that have instances, or the module calls, with the variables as they are given. */
export async function graphView(
  session: Session,
  by: GraphViewRequest["by"],
  focus: string | undefined,
  planFile?: string,
): Promise<{ view: GraphView }> {
  const request = await requestFor(session, planFile);
  const { view, diagnostics } = await viewOf({
    ...request,
    by,
    focus: focus === undefined ? undefined : parseTarget(focus),
  });
  stopOnErrors(diagnostics);
  return { view };
}
