import { parseTarget } from "@terrace/addrs";
import { type BlockDependencies, blockGraph } from "@terrace/engine";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { readConfiguration } from "../configuration/load.ts";
import { readPlanFile } from "../state/files.ts";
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
